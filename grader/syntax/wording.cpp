
#include "grader/base/pattern.hpp"
#include "grader/syntax/gather.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::syntax {
namespace {

using text::with_word_lists;

bool is_boilerplate_line(const std::string& line, const std::string& editors) {
    static const RE2 pattern(with_word_lists(
        R"((?i)^!\s*/|{template_phrase}|^{template_opening}|^{fold_mark}\b|online .*{online_tool}|)"
        R"(^end( ?(of )?(the )?({block_word}|sub\w*)( \w+)?)?$|^[@:]{result_tag}( \w+)?:?$|)"
        R"((?-i:^TIP\b))"));
    return partial_match(line, pattern) ||
           (!editors.empty() && matches(line, "(?i).*(" + editors + ").*"));
}

bool is_header_line(const std::string& line) {
    static const RE2 labelled(with_word_lists(
        R"((?i)^(@{header_tag}\b|({label_start} ?)?{header_label}( {label_end})?\s*(:|- )|)"
        R"({made_word} (by|on)\b|by \pL+( \pL+)?$|{copyright}|year \d+\b|class \d))"));
    static const RE2 whole(with_word_lists(
        R"((?i){numbered_heading}\s*[\d.]*[a-z]?|(the )?{bare_heading}( (starts? )?here)?[:.]?|)"
        R"(comments? \w+[:.]?)"));
    static const RE2 dated(with_word_lists(
        R"((?i)\b\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4}\b|\b\d\d/\d\d\b|\b\d{1,2}[a-z]{1,2}\d?$|)"
        R"(\b\d{1,2}(st|nd|rd|th)? (of )?{month_word}\b|\b{month_word}\w* \d\d)"));
    static const RE2 word(R"(\pL\pL)");
    return !partial_match(line, word) || partial_match(line, labelled) || full_match(line, whole) ||
           (partial_match(line, dated) && !speaks_of_code(line));
}

bool is_code_line(std::string line, const SyntaxTable& table) {
    static const RE2 quoted(R"("[^"]*"|'[^']*')");
    static const RE2 remark(R"(\s(#|//).*)");
    RE2::GlobalReplace(&line, quoted, "0");
    RE2::Replace(&line, remark, "");
    static const RE2 statement(R"(.*([=(]|<<|>>).*[;{]|\w+ \w+(, ?\w+)*;)");
    if (full_match(line, statement) || matches(line, table.bare_lines)) {
        return true;
    }
    // Code has its own punctuation, and never two words running unless one is a keyword.
    static const RE2 punctuated(R"(^[A-Za-z_].*(=|<<|>>)|\w\()");
    static const RE2 two_words(R"(\pL[\w)]*:? +(- )?\w)");
    if (!partial_match(line, punctuated)) {
        return false;
    }
    RE2::GlobalReplace(&line, compiled(R"(\b()" + table.joining_words + R"()\b)"), ",");
    return !partial_match(line, two_words);
}

bool is_note_line(const std::string& line) {
    static const RE2 pattern(
        with_word_lists(R"((?i)^{note_mark}\b|^{note_opening}|^{whole_note}$|\b{note_phrase}\b|)"
                        R"((\bnot|n'?t) (yet )?{getting_done}( ({the_work}|yet)\b|$)|)"
                        R"({doing_work} {the_work} {some_other_time})"));
    // "Go round again if it is not finished" speaks of the program, not of the work.
    static const RE2 condition(
        with_word_lists(R"((?i)\b{condition_word}\b[\w' ]*(not|n'?t) (yet )?(finished|done))"));
    return partial_match(line, pattern) && !partial_match(line, condition);
}

}  // namespace

Strings comment_lines(std::string_view comment) {
    static const RE2 opening(R"(^\s*([rRuU]?("""|''')|["'])?[\s#/*=~_+-]*)");
    static const RE2 closing(R"(("""|''')?[\s#/*=~-]*$)");
    static const RE2 tag(R"(</?(summary|remarks|returns|param|para|p)\b[^>]*>)");
    Strings lines;
    for (std::string& line : lines_of(comment)) {
        RE2::GlobalReplace(&line, tag, "");
        RE2::Replace(&line, opening, "");
        RE2::Replace(&line, closing, "");
        if (!line.empty()) {
            lines.push_back(std::move(line));
        }
    }
    return lines;
}

Comment::Kind kind_of_line(const std::string& line, const SyntaxTable& table) {
    if (is_boilerplate_line(line, table.editors_comments)) {
        return Comment::Kind::boilerplate;
    }
    if (is_code_line(line, table)) {
        return Comment::Kind::dead_code;
    }
    if (is_header_line(line) || matches(line, R"((?i)[\w ()-]+\.(?:)" + table.file_endings + ")")) {
        return Comment::Kind::header;
    }
    return is_note_line(line) ? Comment::Kind::unattached : Comment::Kind::meaningful;
}

bool speaks_of_code(const std::string& line) {
    static const RE2 pattern(with_word_lists(R"((?i)\b({code_word_start}|{code_word}\b))"));
    return partial_match(line, pattern);
}

}  // namespace grader::syntax
