#include "grader/kinds/logic/remarks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/kinds/logic/logic.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::logic {
namespace {

constexpr std::size_t most_remarks = 5000;
constexpr std::size_t longest_remark = 2000;

std::vector<Remark> remarks_in_text(const File& file) {
    static const RE2 markup(R"(^[\s%*#]*(?:```\w*)?|`|\\par\b)");
    std::vector<Remark> remarks;
    for (std::string& line : lines_of(file.content)) {
        RE2::GlobalReplace(&line, markup, "");
        remarks.push_back({file.path, static_cast<int>(remarks.size()) + 1, line, false});
    }
    return remarks;
}

bool is_on_title_page(const std::string& line) {
    static const RE2 title_page(
        text::with_word_lists(R"((?i)^\W*(?:{title_page_labels}\s*[:#]|{title_page_phrases}\b))"));
    return partial_match(line, title_page);
}

bool says_something(const std::string& line, const Strings& headings) {
    const auto own_words = std::ranges::count_if(words_of_name(line), [&](const std::string& word) {
        return word.size() > 2 && !parse_number(word) && !text::is_listed(word, "heading_words") &&
               !is_among(word, headings);
    });
    // Words in another alphabet cannot be weighed, so a few of them are enough.
    const auto is_beyond_ascii = [](unsigned char byte) { return byte > 0x7F; };
    return own_words >= 2 || std::ranges::count_if(line, is_beyond_ascii) > 12;
}

Evidence quoting(const Remark& place, std::string message, const Strings& lines) {
    return {.message = std::move(message),
            .seen = shorten(join(lines, "\n"), 4000),
            .source = SourceLine{valid_utf8(place.file), place.line, shorten(place.text, 300)}};
}

Proof searched_all(const Answer& answer) {
    return answer.searched(answer.language().queries()->program_files(answer.sources()));
}

Finding look_in(const Strings& documents, std::string_view what) {
    return Finding::cannot_tell({fmt::format("Your teacher will look for {} in `{}`.", what,
                                             valid_utf8(documents.front()))})
        .named(std::string(what));
}

class Commentary : public LogicCheck {
public:
    explicit Commentary(const yaml::Value& value)
        : wants_example_(value.one_of({"explanation", "example"}) == "example") {}

private:
    Finding judge_program(Answer& answer) const override {
        const Remarks remarks(answer, [](const std::string&) { return false; });
        std::vector<std::size_t> all(remarks.examples.size());
        std::iota(all.begin(), all.end(), 0);
        return wants_example_
                   ? remarks.example(all, "your program")
                   : remarks.explanation(
                         answer.language().queries()->program_files(answer.sources()), {});
    }

    bool wants_example_;
};

}  // namespace

Remarks::Remarks(const Answer& subject, const languages::IsPathLine& is_path_line)
    : answer(subject) {
    const Queries& queries = *answer.language().queries();
    const Strings programs = queries.program_files(answer.sources());
    for (const File& file : answer.sources().files) {
        const std::string extension = languages::extension_of(file.path);
        std::vector<Remark> remarks;
        if (is_among(file.path, programs)) {
            remarks = queries.comments(file);
        } else if (!is_utf8(file.content) || file.content.find('\0') != std::string::npos ||
                   is_among(extension,
                            {".pdf", ".rtf", ".html", ".tex", ".docx", ".png", ".jpg"})) {
            documents.push_back(file.path);
        } else if (is_among(extension, {"", ".txt", ".text", ".md", ".rst", ".log", ".out"})) {
            remarks = remarks_in_text(file);
        }
        for (Remark& remark : remarks) {
            remark.text = shorten(trim(remark.text), longest_remark);
            if (!remark.text.empty()) {
                lines.push_back(std::move(remark));
            }
        }
    }
    lines.resize(std::min(lines.size(), most_remarks));
    examples = queries.examples(lines, is_path_line);
    for (const Remark& remark : lines) {
        const bool is_output = std::ranges::any_of(examples, [&](const Example& example) {
            return example.output == Example::Output::shown &&
                   is_among(remark.text, example.following) &&
                   words_of_name(remark.text).size() < 12 && is_path_line(remark.text);
        });
        if (!is_output && !is_on_title_page(remark.text) && !queries.is_code(remark.text)) {
            prose.push_back(remark);
        }
    }
}

Finding Remarks::explanation(const Strings& programs, Strings headings) const {
    headings.push_back(lower(answer.language().title()));
    const Remark* first = nullptr;
    Strings text;
    for (const Remark& remark : prose) {
        if (!remark.in_program || is_among(remark.file, programs)) {
            text.push_back(remark.text);
            first = first == nullptr && says_something(remark.text, headings) ? &remark : first;
        }
    }
    if (first != nullptr) {
        return Finding::cannot_tell(
                   quoting(*first, "Your teacher will judge whether this explains how it works.",
                           text))
            .named("explanation");
    }
    if (!documents.empty()) {
        return look_in(documents, "an explanation");
    }
    return Finding::no(searched_all(answer),
                       {"No comment and no text file explains how your predicates work."})
        .named("explanation");
}

Finding Remarks::example(const std::vector<std::size_t>& indices,
                         const std::string& of_what) const {
    const Example* best = nullptr;
    for (const std::size_t index : indices) {
        if (best == nullptr || examples[index].output > best->output) {
            best = &examples[index];
        }
    }
    if (best != nullptr && best->output == Example::Output::shown) {
        return Finding::yes(quoting(best->place, "", {}));
    }
    if (best != nullptr && best->output == Example::Output::unclear) {
        return Finding::cannot_tell(
                   quoting(best->place,
                           "Your teacher will judge whether this shows a query and its output.",
                           best->following))
            .named("example");
    }
    if (!documents.empty()) {
        return look_in(documents, "an execution example");
    }
    if (best != nullptr) {
        return Finding::no(Proof::quoted_line(),
                           quoting(best->place, "This query is given without its output.", {}))
            .named("example");
    }
    return Finding::no(searched_all(answer),
                       {fmt::format("There is no execution example of {}. Paste a query and its "
                                    "output into a comment.",
                                    of_what)});
}

CheckPointer read_commentary(yaml::Fields& fields, const Scope& /*scope*/) {
    return std::make_shared<Commentary>(fields.required("commentary"));
}

}  // namespace grader::check::logic
