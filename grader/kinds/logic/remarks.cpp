#include "grader/kinds/logic/remarks.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/prolog/harness.hpp"
#include "grader/languages/prolog/reading.hpp"

namespace grader::check::logic {
namespace {

constexpr std::size_t most_remarks = 5000;
constexpr std::size_t longest_remark = 2000;

bool is_sentence(const std::string& line) {
    static const RE2 words(R"([A-Za-z]{2,},?(?: [A-Za-z]+,?){4,})");
    return RE2::PartialMatch(line, words) && line.find_first_of("'\"") == std::string::npos;
}

/// A session or an explanation that was pasted into the program without being made a comment.
bool is_pasted(const std::string& code, bool after_pasted) {
    static const RE2 prompt(R"(^(?:\d+ |\| )?\?-)");
    static const RE2 clause(R"(:-|^\s)");
    return RE2::PartialMatch(code, prompt) || is_sentence(code) ||
           (after_pasted && !RE2::PartialMatch(code, clause));
}

void add_comments(const File& file, std::vector<Remark>& remarks) {
    int number = 0;
    bool pasted = false;
    for (const languages::PrologLine& line : languages::prolog_lines(file.content)) {
        ++number;
        pasted = !trim(line.code).empty() && is_pasted(line.code, pasted);
        const std::string text(trim((pasted ? line.code + " " : "") + line.comment));
        if (!text.empty()) {
            remarks.push_back({file.path, number, shorten(text, longest_remark)});
        }
    }
}

void add_text(const File& file, std::vector<Remark>& remarks) {
    static const RE2 markup(R"(^[\s%*#]*(?:```\w*)?|`|\\par\b)");
    int number = 0;
    for (std::string& line : lines_of(file.content)) {
        ++number;
        RE2::GlobalReplace(&line, markup, "");
        if (!trim(line).empty()) {
            remarks.push_back({file.path, number, shorten(trim(line), longest_remark), false});
        }
    }
}

bool may_explain(const std::string& line) {
    static const RE2 title_page(
        R"((?i)^\W*(?:(?:full |student |file ?)?(?:name|id|number|no|file|author|date|course|)"
        R"(module|class|group|e-?mail|section|student)\s*[:#]|(?:submitted|written) by|todo\b))");
    static const RE2 code(
        R"(^[a-z]\w*(?:\(.*\))?\s*:-|^(?:\\\+ *)?[a-z]\w*\(.*\)[,.]$|^[A-Z]\w* = )"
        R"(|^(?:\d+ |\| )?\?-|^(?:true|false)\W*$)");
    return !RE2::PartialMatch(line, title_page) && !RE2::PartialMatch(line, code);
}

bool says_something(const std::string& line, const Strings& headings) {
    static const Strings framing = split(
        "the and with for part question assignment exercise homework problem puzzle prolog "
        "program search first example examples execution output query sample run true false",
        ' ');
    const auto telling = std::ranges::count_if(words_in(line), [&](const std::string& word) {
        return word.size() > 2 && !parse_number(word) && !is_among(word, framing) &&
               !is_among(word, headings);
    });
    // Words in another alphabet cannot be weighed, so a few of them are enough.
    const auto is_beyond_ascii = [](unsigned char byte) { return byte > 0x7F; };
    return telling >= 2 || std::ranges::count_if(line, is_beyond_ascii) > 12;
}

Evidence quoting(const Remark& place, std::string message, const Strings& lines) {
    return {.message = std::move(message),
            .seen = shorten(join(lines, "\n"), 4000),
            .source = SourceLine{valid_utf8(place.file), place.line, shorten(place.text, 300)}};
}

Finding look_in(const Strings& documents, std::string_view what) {
    return Finding::cannot_tell({fmt::format("Your teacher will look for {} in `{}`.", what,
                                             valid_utf8(documents.front()))});
}

}  // namespace

Strings words_in(std::string_view text) {
    static const RE2 word(R"(([A-Z]+[a-z]*|[a-z]+|\d+))");
    Strings words;
    re2::StringPiece rest(text.data(), text.size());
    for (std::string found; RE2::FindAndConsume(&rest, word, &found);) {
        words.push_back(lower(found));
    }
    return words;
}

Remarks::Remarks(const languages::Sources& sources, const IsStep& is_step) {
    const Strings programs = languages::prolog_files(sources);
    for (const File& file : sources.files) {
        const std::string extension = languages::extension_of(file.path);
        if (is_among(file.path, programs)) {
            add_comments(file, lines);
        } else if (!is_utf8(file.content) || file.content.find('\0') != std::string::npos ||
                   is_among(extension,
                            {".pdf", ".rtf", ".html", ".tex", ".docx", ".png", ".jpg"})) {
            documents.push_back(file.path);
        } else if (is_among(extension, {"", ".txt", ".text", ".md", ".rst", ".log", ".out"})) {
            add_text(file, lines);
        }
    }
    lines.resize(std::min(lines.size(), most_remarks));
    examples = examples_in(lines, is_step);
    for (const Remark& remark : lines) {
        const bool is_output = std::ranges::any_of(examples, [&](const Example& example) {
            return example.output == Example::Output::shown &&
                   is_among(remark.text, example.following) && words_in(remark.text).size() < 12 &&
                   is_step(remark.text);
        });
        if (!is_output && may_explain(remark.text)) {
            prose.push_back(remark);
        }
    }
}

Finding Remarks::explanation(const Strings& programs, const Strings& headings) const {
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
            quoting(*first, "Your teacher will judge whether this explains how it works.", text));
    }
    if (!documents.empty()) {
        return look_in(documents, "an explanation");
    }
    return Finding::no({"No comment and no text file explains how your predicates work."});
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
        return Finding::cannot_tell(quoting(
            best->place, "Your teacher will judge whether this shows a query and its output.",
            best->following));
    }
    if (!documents.empty()) {
        return look_in(documents, "an execution example");
    }
    if (best != nullptr) {
        return Finding::no(quoting(best->place, "This query is given without its output.", {}));
    }
    return Finding::no(
        {fmt::format("There is no execution example of {}. Paste a query and its "
                     "output into a comment.",
                     of_what)});
}

}  // namespace grader::check::logic
