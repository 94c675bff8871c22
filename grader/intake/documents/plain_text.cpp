
#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/intake/documents/paragraphs.hpp"

namespace grader::intake {
namespace {

/// Markdown's emphasis, links and tags are dropped, except between backticks.
std::string without_markup(const std::string& text) {
    static const RE2 link(R"(!?\[([^\]]*)\]\([^)]*\))");
    static const RE2 gap(R"((?i)<br\s*/?>|&nbsp;|\s+)");
    static const RE2 tag(
        R"((?i)</?(b|i|u|em|strong|span|sup|small|center|p|ul|ol|li)\b[^>]*>|\*\*)");
    static const RE2 emphasis(R"((^|[\s(])(?:\*|__?)([^\s*_][^*_]*)(?:\*|__?)($|[\s).,:;]))");
    static const RE2 escape(R"(\\([^\w\s]|_))");
    Strings pieces = split(text, '`');
    for (std::size_t index = 0; index < pieces.size(); index += 2) {
        RE2::GlobalReplace(&pieces[index], link, R"(\1)");
        RE2::GlobalReplace(&pieces[index], tag, "");
        RE2::GlobalReplace(&pieces[index], gap, " ");
        RE2::GlobalReplace(&pieces[index], emphasis, R"(\1\2\3)");
        RE2::GlobalReplace(&pieces[index], escape, R"(\1)");
    }
    return std::string(trim(join(pieces, "`")));
}

/// A bar that is escaped, or between backticks, is part of its cell.
Strings cells_between_bars(std::string_view line) {
    line = trim(line);
    line.remove_prefix(line.starts_with('|') ? 1 : 0);
    line.remove_suffix(line.ends_with('|') ? 1 : 0);
    const bool has_pairs = std::ranges::count(line, '`') % 2 == 0;
    Strings cells{""};
    bool in_code = false;
    for (const char letter : line) {
        in_code = in_code != (letter == '`' && has_pairs);
        if (letter == '|' && cells.back().ends_with('\\')) {
            cells.back().back() = letter;
        } else if (letter == '|' && !in_code) {
            cells.emplace_back();
        } else {
            cells.back() += letter;
        }
    }
    return cells;
}

Paragraph row_of_line(const std::string& line, Strings cells) {
    std::ranges::transform(cells, cells.begin(), without_markup);
    return {.kind = Paragraph::Kind::row,
            .text = std::string(trim(join(cells, " "))),
            .cells = cells,
            .as_typed = line};
}

/// Tabs part the cells of a table that was pasted, but not a line from the blank for its mark.
bool has_cells(const std::string& line) {
    return (contains(trim(line), "\t") || (line.ends_with('\t') && !line.starts_with('\t'))) &&
           !contains(line, "__");
}

class TextReader {
public:
    explicit TextReader(const std::string& text) : lines_(lines_of(text)) {}

    Paragraphs read() {
        static const RE2 fence(R"(\s*(```|~~~)\s*(\w*)[^`]*)");
        static const RE2 table(R"((?i)^\s*<table\b)");
        for (; at_ < lines_.size(); ++at_) {
            std::string sign;
            std::string language;
            if (full_match(lines_[at_], fence, &sign, &language)) {
                read_code(sign, language);
            } else if (partial_match(lines_[at_], table)) {
                read_html_table();
            } else {
                read_line(lines_[at_]);
            }
        }
        return std::move(all_);
    }

private:
    void read_code(const std::string& fence, const std::string& language) {
        for (++at_; at_ < lines_.size() && !trim(lines_[at_]).starts_with(fence); ++at_) {
            all_.push_back(
                {.kind = Paragraph::Kind::code, .label = language, .as_typed = lines_[at_]});
        }
        all_.emplace_back();
    }

    void read_html_table() {
        std::string html = lines_[at_];
        while (!contains(lower(lines_[at_]), "</table") && at_ + 1 < lines_.size()) {
            html += "\n" + lines_[++at_];
        }
        std::ranges::move(paragraphs_of_markup(html, true), std::back_inserter(all_));
    }

    bool last_is(Paragraph::Kind kind) const { return !all_.empty() && all_.back().kind == kind; }

    void read_line(const std::string& line) {
        using Kind = Paragraph::Kind;
        static const RE2 under_header(
            R"([\s:+=-]*[|+][\s:|+=-]*[-=]{2}[\s:|+=-]*|[\s:|-]*-[\s:]*\|[\s:|-]*)");
        static const RE2 underline(R"(\s*(={3,}|-{3,})\s*)");
        if (full_match(line, under_header)) {
            if (last_is(Kind::prose) && contains(all_.back().as_typed, "|")) {
                const std::string header = all_.back().as_typed;
                all_.back() = row_of_line(header, cells_between_bars(header));
            }
            return;
        }
        if (trim(line).starts_with('|') ||
            (last_is(Kind::row) && contains(line, "|") && contains(all_.back().as_typed, "|"))) {
            all_.push_back(row_of_line(line, cells_between_bars(line)));
            return;
        }
        const bool follows_lone_line =
            last_is(Kind::prose) && (all_.size() == 1 || all_.end()[-2].kind == Kind::blank);
        if (follows_lone_line && full_match(line, underline)) {
            all_.back().kind = Kind::heading;
            all_.back().depth = contains(line, "=") ? 1 : 2;
            return;
        }
        Paragraph next = paragraph_of_line(line);
        if (next.kind == Kind::prose && last_is(Kind::row) && line.starts_with('\t')) {
            next = row_of_line(line, split(line, '\t'));
        }
        if (next.kind == Kind::prose && last_is(Kind::item) && line.starts_with(' ')) {
            all_.back().text += " " + next.text;
            all_.back().as_typed += "\n" + line;
        } else {
            all_.push_back(std::move(next));
        }
    }

    Strings lines_;
    std::size_t at_ = 0;
    Paragraphs all_;
};

}  // namespace

Paragraph paragraph_of_line(const std::string& line) {
    using Kind = Paragraph::Kind;
    static const RE2 heading(R"( {0,3}(#{1,6})\s+(.*?)[\s#]*)");
    static const RE2 bold_line(R"(\s*\*\*[^*]+\*\*:?(\s*[(\[][^()]*[)\]])?\s*)");
    static const RE2 item(R"((\s*)(?:[•◦▪▫■□●○‣·☐✓✔➢\x{F0B7}\x{F0A7}]\s*|[-*+–]\s+|o\t|)"
                          R"(\(?(\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivx]{2,4})[.)]\s+))"
                          R"((?:\[[ xX]?\]\s*)?(.*\S)\s*)");
    constexpr int bold_depth = 7;
    Paragraph read{.kind = Kind::prose, .text = without_markup(line), .as_typed = line};
    std::string sign;
    std::string text;
    if (trim(line).empty()) {
        read.kind = Kind::blank;
    } else if (full_match(line, heading, &sign, &text)) {
        read = {.kind = Kind::heading, .text = without_markup(text), .as_typed = line};
        read.depth = static_cast<int>(sign.size());
    } else if (full_match(line, bold_line)) {
        read.kind = Kind::heading;
        read.depth = bold_depth;
    } else if (full_match(line, item, &sign, &read.label, &text) && !has_cells(text)) {
        read.kind = Kind::item;
        read.text = without_markup(text);
        read.depth = static_cast<int>(replace_all(sign, "\t", "    ").size());
    } else if (has_cells(line)) {
        return row_of_line(line, split(line, '\t'));
    }
    return read;
}

Paragraphs paragraphs_of_text(const std::string& text) {
    return TextReader(text).read();
}

}  // namespace grader::intake
