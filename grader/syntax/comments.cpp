
#include <algorithm>
#include <set>

#include "grader/base/pattern.hpp"
#include "grader/syntax/gather.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::syntax {
namespace {

using CommentKind = Comment::Kind;
constexpr std::size_t nowhere = std::string::npos;

/// Consecutive comment lines, and the code on either side of them.
struct Passage {
    Node first;
    Node last;
    Strings lines;
    bool trailing = false;           ///< It follows code on its line.
    std::size_t previous = nowhere;  ///< The last byte of code before it.
    std::size_t next =
        nowhere;  ///< The first byte of code after it, unless other words come first.
};

/// A statement that is there only because the language wants one.
bool is_padding(const Node& node) {
    return node.is(Role::statement) &&
           (node.is(Role::filler) || node.text() == "..." ||
            (node.is(Role::return_statement) && matches(node.text(), R"(\w+ 0\s*;)")));
}

class CommentReader {
public:
    explicit CommentReader(const Outline& outline)
        : outline_(outline), text_(outline.tree().text()), code_(text_) {
        for (const Node& node : outline.tree().root().descendants()) {
            if (node.is_comment() || is_docstring(node)) {
                add(node);
            } else if (node.is(Role::prototype) && node.parent().is(Role::declaration)) {
                prototypes_.push_back(node);
            } else if (is_padding(node)) {
                padding_.insert(node.begin());
            }
        }
        for (std::size_t index = 0; index < passages_.size(); ++index) {
            find_next_code(index);
        }
    }

    std::vector<Comment> comments() const {
        std::vector<Comment> all;
        all.reserve(passages_.size());
        for (const Passage& passage : passages_) {
            Comment comment{kind_by_words(passage), join(passage.lines, "\n"), passage.first};
            if (comment.kind == CommentKind::meaningful) {
                attach(passage, comment);
            }
            all.push_back(std::move(comment));
        }
        return all;
    }

private:
    void add(const Node& node) {
        code_.replace(node.begin(), node.text().size(), node.text().size(), ' ');
        const bool follows =
            !passages_.empty() &&
            text_.find_first_not_of(" \t\r\n", passages_.back().last.end()) == node.begin();
        const std::size_t previous =
            follows ? passages_.back().previous : code_.find_last_not_of(" \t\r\n", node.begin());
        const bool trailing = previous != nowhere && line_ends_between(previous, node.begin()) == 0;
        if (!follows || node.line() > passages_.back().last.last_line() + 1 ||
            node.column() != passages_.back().last.column()) {
            passages_.push_back({node, node, {}, trailing, previous});
        }
        passages_.back().last = node;
        std::ranges::move(comment_lines(node.text()), std::back_inserter(passages_.back().lines));
    }

    void find_next_code(std::size_t index) {
        Passage& passage = passages_[index];
        const std::size_t next = code_.find_first_not_of(" \t\r\n", passage.last.end());
        for (++index; index < passages_.size() && passages_[index].first.begin() < next; ++index) {
            const CommentKind between = kind_by_words(passages_[index]);
            if (between != CommentKind::header && between != CommentKind::boilerplate) {
                return;
            }
        }
        passage.next = next;
    }

    std::ptrdiff_t line_ends_between(std::size_t from, std::size_t to) const {
        return std::ranges::count(text_.substr(from, to - from), '\n');
    }

    std::size_t line_start(std::size_t byte) const { return text_.rfind('\n', byte) + 1; }

    std::size_t start_of_code_on_line(std::size_t byte) const {
        return code_.find_first_not_of(" \t", line_start(byte));
    }

    bool code_starts(std::size_t byte, const std::string& pattern) const {
        return byte != nowhere &&
               matches(std::string_view(code_).substr(byte, 80), "(?:" + pattern + ")(?s:\\C*)");
    }

    bool is_preamble(std::size_t byte) const { return code_starts(byte, table_.preamble); }

    CommentKind kind_by_words(const Passage& passage) const {
        std::vector<CommentKind> kinds;
        std::ranges::transform(passage.lines, std::back_inserter(kinds),
                               [&](const std::string& line) { return kind_of_line(line, table_); });
        const auto prose = std::ranges::count(kinds, CommentKind::meaningful);
        const auto dead = std::ranges::count(kinds, CommentKind::dead_code);
        if (prose > 0 && (prose >= dead || kinds.back() == CommentKind::meaningful)) {
            return CommentKind::meaningful;
        }
        if (dead > 0) {
            return CommentKind::dead_code;
        }
        return kinds.empty() ? CommentKind::header : kinds.front();
    }

    /// A comment before any code but imports is a title, unless it describes the code under it.
    bool is_title(const Passage& passage) const {
        static const RE2 whole_program(
            text::with_word_lists(R"((?i)\b{one_of_mine} {whole_program}\b)"));
        if (passage.previous != nowhere && !is_preamble(start_of_code_on_line(passage.previous))) {
            return false;
        }
        if (passage.trailing || is_preamble(passage.next)) {
            return true;
        }
        const bool touches =
            passage.next != nowhere && line_ends_between(passage.last.end(), passage.next) == 1;
        const bool first = &passage == &passages_.front();
        if (touches && (!first || passage.previous != nowhere)) {
            return false;
        }
        if (!touches && first && passage.lines.size() > 2) {
            return true;
        }
        const Subprogram* below = touches ? introduced_at(passage.next) : nullptr;
        return std::ranges::none_of(passage.lines, [&](const std::string& line) {
            return kind_of_line(line, table_) == CommentKind::meaningful &&
                   !partial_match(line, whole_program) &&
                   (speaks_of_code(line) ||
                    (below != nullptr && passage.lines.size() == 1 && split(line, ' ').size() > 5));
        });
    }

    /// The subprogram whose header or prototype starts at a byte.
    const Subprogram* introduced_at(std::size_t byte) const {
        if (byte == nowhere) {
            return nullptr;
        }
        for (const Node& prototype : prototypes_) {
            if (prototype.parent().begin() == byte) {
                return outline_.subprogram(declared_name(prototype).text());
            }
        }
        const Subprogram* found = outline_.enclosing(byte);
        return found != nullptr && found->begin == byte ? found : nullptr;
    }

    /// Whether the block that it lies in ends before any more code.
    bool ends_a_block(const Passage& passage) const {
        if (passage.next == nowhere || code_starts(passage.next, table_.continuation)) {
            return passage.next == nowhere;
        }
        if (!table_.blocks_are_indented) {
            return code_[passage.next] == '}';
        }
        const auto column = static_cast<std::size_t>(passage.first.column());
        return column > passage.next - line_start(passage.next) && passage.previous != nowhere &&
               outline_.enclosing(passage.previous) != outline_.enclosing(passage.next) &&
               outline_.enclosing(passage.previous) != nullptr;
    }

    /// The code that a passage is about: on its line, under it, or else just above it.
    std::size_t subject_of(const Passage& passage) const {
        if (passage.trailing) {
            return start_of_code_on_line(passage.previous);
        }
        if (!ends_a_block(passage)) {
            return passage.next;
        }
        if (passage.previous == nowhere) {
            return nowhere;
        }
        // At the head of a subprogram it describes that, whatever comments follow.
        const Subprogram* around = outline_.enclosing(passage.previous);
        const bool inner = around != nullptr && passage.first.column() > 0 &&
                           (passage.first.begin() < around->end || table_.blocks_are_indented);
        const bool close = line_ends_between(passage.previous, passage.first.begin()) == 1;
        return inner && close && !outline_.is_main_program(around) ? passage.previous : nowhere;
    }

    void attach(const Passage& passage, Comment& comment) const {
        const std::size_t subject = subject_of(passage);
        if (is_title(passage) || code_starts(subject, table_.class_opening)) {
            comment.kind = CommentKind::header;
            return;
        }
        if (subject == nowhere || padding_.contains(subject)) {
            comment.kind = CommentKind::unattached;
            return;
        }
        const Subprogram* introduced = introduced_at(subject);
        // An instruction to write a subprogram, with none under it.
        static const RE2 instruction(
            text::with_word_lists(R"((?i)\b{order_to_write} {subprogram_word}\b)"));
        if (introduced == nullptr && outline_.enclosing(subject) == nullptr &&
            partial_match(comment.text, instruction)) {
            comment.kind = CommentKind::unattached;
            return;
        }
        comment.describes = introduced != nullptr ? introduced : outline_.enclosing(subject);
        comment.in_main = outline_.is_main_program(comment.describes);
        if (comment.describes != nullptr && comment.describes->is_stub) {
            comment.kind = CommentKind::unattached;
            comment.in_main = false;
        }
    }

    const Outline& outline_;
    const SyntaxTable& table_ = outline_.tree().table();
    std::string_view text_;
    std::string code_;  ///< The text with its comments blanked.
    std::vector<Passage> passages_;
    std::vector<Node> prototypes_;
    std::set<std::size_t> padding_;  ///< Where each such statement starts.
};

}  // namespace

std::vector<Comment> Outline::comments() const {
    return CommentReader(*this).comments();
}

}  // namespace grader::syntax
