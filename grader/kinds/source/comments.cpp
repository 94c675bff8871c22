#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/base/pattern.hpp"
#include "grader/kinds/source/questions.hpp"
#include "grader/syntax/gather.hpp"
#include "grader/text/questions.hpp"

namespace grader::check {
namespace {

const std::vector<syntax::Comment>& comments_of(Answer& answer, const SourceFile& file) {
    return answer.shared<std::vector<syntax::Comment>>(file.path,
                                                       [&] { return file.outline.comments(); });
}

bool counts_in(const Region& region, const syntax::Comment& comment) {
    if (comment.kind != syntax::Comment::Kind::meaningful) {
        return false;
    }
    return region.only ? comment.describes == region.only.subprogram
                       : comment.in_main || !region.main_only;
}

/// A long run of letters may be a sentence, in a script that has no spaces.
bool is_curt(const syntax::Comment& comment, std::size_t least_words) {
    constexpr std::size_t longest_word = 14;
    static const RE2 link(R"(\w+://\S+)");
    std::string prose = comment.text;
    RE2::GlobalReplace(&prose, link, " ");
    const Strings words = text::words_of(prose);
    return least_words > 1 && words.size() < least_words && join(words, "").size() <= longest_word;
}

/// A heading that says in a sentence what the program does, and is no mere title.
bool is_summary(const syntax::Comment& comment, const SourceFile& file) {
    constexpr std::size_t words_of_a_sentence = 4;
    return comment.kind == syntax::Comment::Kind::header &&
           std::ranges::any_of(lines_of(comment.text), [&](const std::string& line) {
               const std::size_t words = text::words_of(line).size();
               return syntax::kind_of_line(line, file.outline.tree().table()) ==
                          syntax::Comment::Kind::meaningful &&
                      words >=
                          words_of_a_sentence + (text::holds_one_of(line, "title_words") ? 2 : 0);
           });
}

std::string why_not_counted(syntax::Comment::Kind kind) {
    switch (kind) {
    case syntax::Comment::Kind::header:
        return "A title, name or date does not count.";
    case syntax::Comment::Kind::dead_code:
        return "Code that is commented out does not count.";
    case syntax::Comment::Kind::boilerplate:
        return "A ready-made comment does not count.";
    default:
        return "A comment counts only if it describes code that is there.";
    }
}

}  // namespace

Finding ask_comments(const Region& region, std::size_t count, bool summary_counts,
                     std::size_t least_words) {
    std::set<std::string> different;
    std::optional<Evidence> passed_over;
    for (const SourceFile& file : source_files(region.answer)) {
        for (const syntax::Comment& comment : comments_of(region.answer, file)) {
            if (counts_in(region, comment) && is_curt(comment, least_words)) {
                passed_over =
                    file.evidence(fmt::format("A comment needs {} or more.",
                                              counted(static_cast<double>(least_words), "word")),
                                  comment.node);
            } else if (counts_in(region, comment) ||
                       (summary_counts && !region.only && is_summary(comment, file))) {
                different.insert(lower(comment.text));
            } else if (!passed_over && comment.kind != syntax::Comment::Kind::meaningful &&
                       !region.only) {
                passed_over = file.evidence(why_not_counted(comment.kind), comment.node);
            }
            if (different.size() >= count) {
                return Finding::yes(file.evidence("", comment.node));
            }
        }
    }
    Finding finding = region.lacks(
        fmt::format("has {} to say what its code does, and needs {}",
                    different.empty() ? "no comments"
                                      : counted(static_cast<double>(different.size()), "comment"),
                    count));
    if (passed_over) {
        finding.evidence.message += " " + passed_over->message;
        finding.evidence.source = passed_over->source;
    }
    return finding;
}

Finding ask_commented(const Region& region, const Strings& names) {
    Answer& answer = region.answer;
    std::optional<Finding> result;
    for (const std::string& name : names) {
        FoundSubprogram found = find_subprogram(answer, name);
        if (const auto* finder = answer.context().part<FinderByBehaviour>();
            !found && finder != nullptr) {
            found = finder->find(answer, name);
        }
        if (!found) {
            continue;
        }
        const std::vector<syntax::Comment>& comments = comments_of(answer, *found.file);
        const auto comment = std::ranges::find_if(comments, [&](const syntax::Comment& one) {
            return counts_in({answer, found}, one);
        });
        if (comment == comments.end()) {
            return Region{answer, found}.lacks("has no comment to say what it is for");
        }
        result = Finding::yes(found.file->evidence("", comment->node));
    }
    return result ? *result
                  : unless_unreadable(
                        answer, names,
                        absent({fmt::format("Your program has no subprogram `{}` to comment on.",
                                            join(names, "` or `"))}));
}

}  // namespace grader::check
