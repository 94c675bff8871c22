
#include <algorithm>
#include <utility>

#include "grader/base/pattern.hpp"
#include "grader/languages/prolog/harness.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::languages {
namespace {

constexpr std::size_t most_examples = 60;
constexpr std::size_t most_following = 60;
/// Output may start after a title or two.
constexpr std::size_t lead_in = 5;

bool has_prompt(const std::string& text) {
    return contains(text, "?-");
}

bool continues(const std::vector<Remark>& lines, std::size_t index) {
    return index < lines.size() && lines[index].file == lines[index - 1].file &&
           lines[index].line - lines[index - 1].line <= 3;
}

/// The lines from `index` to the next prompt, or to the end of their comment.
Strings lines_from(const std::vector<Remark>& lines, std::size_t index, std::string_view first) {
    Strings following;
    if (!trim(first).empty()) {
        following.emplace_back(trim(first));
    }
    for (; continues(lines, index) && !has_prompt(lines[index].text) &&
           following.size() < most_following;
         ++index) {
        following.push_back(lines[index].text);
    }
    return following;
}

bool is_binding(const std::string& line) {
    static const RE2 binding(
        R"(^(?:[\w ]{0,20}:|\W*)\s*[A-Z]\w* ?= ?(?:[\[(]|\d|[a-z]\w*(?:\(|\s*[;.,]|$)|$))");
    return partial_match(line, binding);
}

bool is_reply(const std::string& line) {
    static const RE2 reply(
        R"(^(?:[\w ]{0,20}:|\W*)\s*(?:(?i:true|false|yes|no)\W*(?:$|[%(])|ERROR\b))");
    return partial_match(line, reply);
}

bool starts_with_output(const Strings& following, std::size_t within,
                        const IsPathLine& is_path_line) {
    for (std::size_t index = 0; index < std::min(within, following.size()); ++index) {
        const std::string& line = following[index];
        const bool path_goes_on =
            index + 1 < following.size() && is_path_line(following[index + 1]);
        if (is_binding(line) || (is_path_line(line) && (path_goes_on || contains(line, "[")))) {
            return true;
        }
    }
    return false;
}

/// More than the odd state that a description mentions.
bool holds_path(const Strings& following, const IsPathLine& is_path_line) {
    return std::ranges::count_if(following, is_path_line) >= 4 ||
           std::ranges::any_of(following, [&](const std::string& line) {
               return is_binding(line) && is_path_line(line) && contains(line, "[");
           });
}

Example::Output output_in(const Strings& following, const IsPathLine& is_path_line) {
    static const RE2 described(text::with_word_lists(R"((?i)\b{describes_output})"));
    if (starts_with_output(following, lead_in, is_path_line) ||
        std::ranges::any_of(following, is_reply)) {
        return Example::Output::shown;
    }
    const bool may_be_output =
        following.size() > 2 || std::ranges::any_of(following, [&](const std::string& line) {
            return partial_match(line, described) || is_path_line(line);
        });
    return may_be_output ? Example::Output::unclear : Example::Output::none;
}

/// The query ends at its full stop, which may be on a later line.
Example prompted_at(const std::vector<Remark>& lines, std::size_t index) {
    static const RE2 whole(R"((?s)\s*(.*?[^.])\.(?:['"`\s]|$)(.*))");
    static const RE2 loading(R"(^\s*(?:\[|consult\(|make\b))");
    Example example{.place = lines[index], .prompted = true};
    std::string text = lines[index].text.substr(lines[index].text.find("?-") + 2);
    for (++index;
         (trim(text).ends_with(',') || trim(text).ends_with('(')) && continues(lines, index);
         ++index) {
        text += " " + lines[index].text;
    }
    std::string rest;
    if (!full_match(text, whole, &example.query, &rest)) {
        example.query = trim(text);
    }
    example.loads = partial_match(example.query, loading);
    example.following = lines_from(lines, index, rest);
    return example;
}

/// A shell's command, or goals in a line such as "Running solve(P) gives:".
std::vector<Example> unprompted_at(const std::vector<Remark>& lines, std::size_t index) {
    static const RE2 shell(R"(\bswipl\b(?:.* -g ["']?([^\s"']+))?)");
    static const RE2 goal(R"(\b([a-z]\w*(?:\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\.(?:\s|$))))");
    const Remark& line = lines[index];
    if (std::string query; partial_match(line.text, shell, &query)) {
        return {{.place = line,
                 .query = query,
                 .loads = query.empty(),
                 .following = lines_from(lines, index + 1, "")}};
    }
    std::vector<Example> found;
    re2::StringPiece rest(line.text);
    for (std::string query; found.size() < 2 && RE2::FindAndConsume(&rest, goal, &query);) {
        static const RE2 filler(text::with_word_lists(R"(^[\s.]*(?:{introduces_output}|->|=>)?)"));
        std::string after(rest.data(), rest.size());
        RE2::Replace(&after, filler, "");
        found.push_back(
            {.place = line, .query = query, .following = lines_from(lines, index + 1, after)});
    }
    return found;
}

/// Two queries may stand together above the output that both give.
void share_outputs(std::vector<Example>& examples) {
    for (std::size_t index = examples.size(); index-- > 1;) {
        const Example& later = examples[index];
        Example& earlier = examples[index - 1];
        if (earlier.output == Example::Output::none && later.output != Example::Output::none &&
            earlier.place.file == later.place.file && later.place.line - earlier.place.line <= 2) {
            earlier.output = Example::Output::unclear;
            earlier.following = later.following;
        }
    }
}

}  // namespace

std::vector<Example> PrologQueries::examples(const std::vector<Remark>& lines,
                                             const IsPathLine& is_path_line) const {
    std::vector<Example> examples;
    bool after_prompt = false;
    bool in_listing = false;
    for (std::size_t index = 0; index < lines.size() && examples.size() < most_examples; ++index) {
        const std::string& text = lines[index].text;
        after_prompt = after_prompt && continues(lines, index);
        const bool was_listing = std::exchange(in_listing, is_path_line(text) || is_binding(text));
        if (has_prompt(text)) {
            examples.push_back(prompted_at(lines, index));
            examples.back().output = output_in(examples.back().following, is_path_line);
            after_prompt = true;
            continue;
        }
        if (in_listing && (was_listing || after_prompt)) {
            continue;
        }
        for (Example& example : unprompted_at(lines, index)) {
            if (starts_with_output(example.following, lead_in - 1, is_path_line)) {
                example.output = holds_path(example.following, is_path_line)
                                     ? Example::Output::shown
                                     : Example::Output::unclear;
                examples.push_back(std::move(example));
            }
        }
        const Strings listing = lines_from(lines, index + 1, text);
        if (in_listing &&
            std::ranges::count_if(listing, is_path_line) >= (is_binding(text) ? 1 : 4)) {
            examples.push_back(
                {.place = lines[index], .output = Example::Output::unclear, .following = listing});
        }
    }
    share_outputs(examples);
    return examples;
}

}  // namespace grader::languages
