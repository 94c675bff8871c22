#include "grader/syntax/wording.hpp"

#include <re2/re2.h>

#include "grader/syntax/gather.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::syntax {
namespace {

bool is_boilerplate_line(const std::string& line) {
    static const RE2 pattern(
        R"((?i)^!\s*/|coding[:=]|auto-?generated|^(type|pylint|noqa|fmt|pragma)\s*:|^noqa|^nolint|)"
        R"(^(end ?)?region\b|^end ?(of )?(the )?(if|else|while|for|loop|switch|class|main|method|)"
        R"(function|sub\w*|def|program|namespace|procedure)( \w+)?$|^end$|^namespace\b|)"
        R"((write|put|type|add|enter) your code|your code (goes )?here|code application logic|)"
        R"(this file contains the .?main|program execution begins|^(run|debug) program\s*:|)"
        R"(tips for getting started|^\d\. (use the|go to project|in the future)|aka\.ms/|nbfs:|)"
        R"(to change this (license|template)|^press (shift|ctrl|double|the green)|)"
        R"(use a breakpoint|jetbrains|(?-i:^TIP\b)|click the <icon|online .*(compiler|interpreter|editor|ide)|)"
        R"(code, compile|gdb online|command line arguments|^[@:](param|returns?|throws|rtype)( \w+)?:?$|)"
        R"(^(the main )?entry point (for|of) the app|^_(summary|description)_$)");
    return RE2::PartialMatch(line, pattern);
}

bool is_header_line(const std::string& line) {
    static const RE2 labelled(
        R"((?i)^(@(author|version|since|date|file)\b|(full |student |file ?|program |project )?)"
        R"((name|author|date|class|form|group|teacher|student|candidate|title|file|version|course|)"
        R"(school|id|created|assignment|project)( no| number| id)?\s*(:|- )|(made|written|created|coded) (by|on)\b|)"
        R"(by \pL+( \pL+)?$|copyright|\(c\)|year \d+\b|class \d))");
    static const RE2 whole(
        R"((?i)(task|level|exercise|question|lesson|homework|)"
        R"(assignment|version|v|part|step)\s*[\d.]*[a-z]?|(the )?(main|main (program|code|function|method)|)"
        R"(program|code|sub[ -]?(program|routine)s?|functions?|procedures?|methods?|imports?|libraries|)"
        R"(import libraries|(function )?(prototypes|declarations|definitions)|comments?( \w+)?|)"
        R"((this is )?(a|another) comment)( (starts? )?here)?[:.]?)");
    static const RE2 dated(
        R"((?i)\b\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4}\b|\b\d\d/\d\d\b|\b\d{1,2}[a-z]{1,2}\d?$|)"
        R"(\b\d{1,2}(st|nd|rd|th)? (of )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(\b|uary|ruary|ch|il|e\b|y|ust|t|ober|ember)|)"
        R"(\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d\d)");
    static const RE2 word(R"(\pL\pL)");
    return !RE2::PartialMatch(line, word) || RE2::PartialMatch(line, labelled) ||
           RE2::FullMatch(line, whole) || (RE2::PartialMatch(line, dated) && !speaks_of_code(line));
}

bool is_code_line(std::string line) {
    static const RE2 quoted(R"("[^"]*"|'[^']*')");
    static const RE2 remark(R"(\s(#|//).*)");
    RE2::GlobalReplace(&line, quoted, "0");
    RE2::Replace(&line, remark, "");
    static const RE2 statement(
        R"(pass|break;?|continue;?|\}? ?(else|try|do) ?[:{]?|return( (True|False|true|false|None|\d+))?;?|)"
        R"(import [\w.*]+;?|from \S+ import .*|using [\w. ]+;|include ?[<0].*|global \w+(, ?\w+)+|)"
        R"(print 0.*|.*([=(]|<<|>>).*[;{]|\w+ \w+(, ?\w+)*;|(if|elif|while) (not )?\w+:( break)?|for \w+ in \S+:|case \S+:)");
    if (RE2::FullMatch(line, statement)) {
        return true;
    }
    // Code has its own punctuation, and never two words running unless one is a keyword.
    static const RE2 punctuated(R"(^[A-Za-z_].*(=|<<|>>)|\w\(|^(print|input|if|while) \()");
    static const RE2 keyword(
        R"(\b(if|elif|else|while|for|in|is|and|or|not|def|return|int|bool|boolean|void|static|public|new)\b)");
    static const RE2 two_words(R"(\pL[\w)]*:? +(- )?\w)");
    if (!RE2::PartialMatch(line, punctuated)) {
        return false;
    }
    RE2::GlobalReplace(&line, keyword, ",");
    return !RE2::PartialMatch(line, two_words);
}

bool is_note_line(const std::string& line) {
    static const RE2 pattern(
        R"((?i)^(to ?-?do|fixme|xxx)\b|\b(ran|run|running) out of time|(\bnot|n'?t) (yet )?(finish|do|done|get|)"
        R"(know how to do)(ed)?( (this|it|yet|the rest)\b|$)|^(i )?(don'?t|do not) (know|understand)|\bidk\b|)"
        R"(^(unfinished|not sure|sorry|(i'?m |i am )?stuck$|help$|(i )?still (need|have) to|i need to)|)"
        R"((finish|do|fix|add) (this|it|the rest) (later|next|tomorrow|at home)|(doesn'?t|does not) work\b|)"
        R"(^(blah|asdf|test(ing)?$|lol$|hello$|hi$))");
    // "Go round again if it is not finished" speaks of the program, not of the work.
    static const RE2 condition(
        R"((?i)\b(if|while|until|when|as long as)\b[\w' ]*(not|n'?t) (yet )?(finished|done))");
    return RE2::PartialMatch(line, pattern) && !RE2::PartialMatch(line, condition);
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
    const std::string& editors = table.editors_comments;
    if (is_boilerplate_line(line) ||
        (!editors.empty() && matches(line, "(?i).*(" + editors + ").*"))) {
        return Comment::Kind::boilerplate;
    }
    if (is_code_line(line)) {
        return Comment::Kind::dead_code;
    }
    if (is_header_line(line) || matches(line, R"((?i)[\w ()-]+\.(?:)" + table.file_endings + ")")) {
        return Comment::Kind::header;
    }
    return is_note_line(line) ? Comment::Kind::unattached : Comment::Kind::meaningful;
}

bool speaks_of_code(const std::string& line) {
    static const RE2 pattern(text::with_word_lists(R"((?i)\b({code_word_start}|{code_word}\b))"));
    return RE2::PartialMatch(line, pattern);
}

}  // namespace grader::syntax
