
#include <algorithm>

#include "grader/authoring/scheme/entries.hpp"
#include "grader/base/pattern.hpp"

namespace grader::authoring::scheme {
namespace {

using intake::Paragraph;

/// Below every heading that a document marks as one.
constexpr int guessed_depth = 10;
/// Items stand below those, by how far in they are.
constexpr int item_depth = 20;
constexpr std::size_t deepest_entry = 30;

/// Plain text does not mark its headings.
bool reads_as_heading(const std::string& text) {
    static const RE2 heading(R"([\p{Lu}\d].+[^.,;:!?])");
    constexpr std::ptrdiff_t most_words = 10;
    constexpr std::size_t longest = 70;
    return text.size() <= longest && full_match(text, heading) &&
           std::ranges::count(text, ' ') < most_words;
}

double marks_within(const Entry& entry) {
    double sum = 0;
    for (const Entry& child : entry.children) {
        sum += marks_within(child);
    }
    return entry.marks.value_or(sum);
}

/// A rubric that is copied from a platform's page has a line for each cell, and "/ 5 pts" at the
/// end of each row. Each row becomes one item.
intake::Paragraphs with_rows_joined(intake::Paragraphs all) {
    const auto ends_row = [](const Paragraph& line) {
        return line.text.starts_with('/') && marks_in_cell(line.text);
    };
    auto start = all.begin();
    for (auto end = std::ranges::find_if(all, ends_row); end != all.end();
         start = end + 1, end = std::find_if(start, all.end(), ends_row)) {
        const auto header =
            std::find_if(start, end, [](auto& one) { return one.kind == Paragraph::Kind::row; });
        const auto title = std::find_if(header == end ? start : header + 1, end,
                                        [](auto& one) { return !one.text.empty(); });
        if (title != end) {
            const std::string text = title->text + " (" +
                                     format_number(marks_in_cell(end->text).value_or(0)) +
                                     " marks)";
            std::fill(title, end, Paragraph{});
            *end = {.kind = Paragraph::Kind::item, .text = text};
        }
    }
    return all;
}

class ContentsReader {
public:
    explicit ContentsReader(const intake::Paragraphs& paragraphs)
        : all_(with_rows_joined(paragraphs)) {}

    Contents read() {
        is_spreadsheet_ = std::ranges::all_of(all_, [](const Paragraph& one) {
            return one.kind == Paragraph::Kind::row || one.kind == Paragraph::Kind::blank;
        });
        counts_in_marks_ =
            std::ranges::count_if(all_, [](const Paragraph& one) {
                return contains(lower(one.text), "mark") && entry_of(one.text, false).marks;
            }) > 1;
        for (; at_ < all_.size(); ++at_) {
            if (all_[at_].kind == Paragraph::Kind::row && at_ >= table_end_ && read_table()) {
                at_ = table_end_ - 1;
            } else if (!all_[at_].text.empty()) {
                read_paragraph(all_[at_]);
            }
        }
        return std::move(contents_);
    }

private:
    struct Open {
        Entry* entry;
        int depth;
        std::size_t margin = 0;
        bool is_closed = false;  ///< Its marks came at its end.
    };

    bool expects_marks() const {
        return is_spreadsheet_ || std::ranges::any_of(open_, [](const Open& one) {
                   return one.depth < item_depth && (mentions(one.entry->title, "scheme_titles") ||
                                                     mentions(one.entry->title, "mark_units"));
               });
    }

    std::size_t margin() const {
        const std::string& line = all_[at_].as_typed;
        return std::min(line.find_first_not_of(" \t"), line.size());
    }

    void close_from(int depth) {
        while (open_.back().depth >= depth || open_.size() > deepest_entry) {
            open_.pop_back();
        }
    }

    void open(Entry entry, int depth) {
        close_from(depth);
        entry.kind = depth < item_depth ? Entry::Kind::heading : Entry::Kind::item;
        open_.push_back(
            {&open_.back().entry->children.emplace_back(std::move(entry)), depth, margin()});
    }

    bool read_table() {
        for (table_end_ = at_;
             table_end_ < all_.size() && all_[table_end_].kind == all_[at_].kind;) {
            ++table_end_;
        }
        close_from(item_depth);
        return add_table(std::span(all_).subspan(at_, table_end_ - at_), expects_marks(),
                         *open_.back().entry, contents_);
    }

    bool next_is_prose() const {
        for (std::size_t next = at_ + 1; next < all_.size(); ++next) {
            if (all_[next].kind != Paragraph::Kind::blank) {
                return all_[next].kind == Paragraph::Kind::prose &&
                       all_[next].as_typed.find_first_not_of(" \t") == 0;
            }
        }
        return false;
    }

    void read_paragraph(const Paragraph& line) {
        const bool is_item = line.kind == Paragraph::Kind::item;
        const bool is_heading = line.kind == Paragraph::Kind::heading;
        Entry entry = entry_of(line.text, expects_marks() && line.kind != Paragraph::Kind::row);
        if (counts_in_marks_ && contains(lower(line.text), "point") &&
            !contains(lower(line.text), "mark")) {
            entry = {.title = line.text};  // Those of a game or a quiz.
        }
        // A figure that stands alone or ends a sentence may be a part's, or the sum of all the
        // parts.
        const bool is_lone = entry.marks && entry.title.empty();
        const auto total = is_lone ? std::nullopt : total_in(line.text);
        if (!is_item && !is_heading && (is_lone || total) && !marks_come_last_ &&
            marked_lines_ > 1 && entry.marks == marks_within(contents_.root)) {
            contents_.totals.push_back(entry.marks.value_or(0));
            return;
        }
        marked_lines_ += entry.marks ? 1 : 0;
        if (total) {
            contents_.totals.push_back(*total);
        }
        const bool only_totals = total && (!entry.marks || total_in(entry.title + " 1"));
        if (is_lone) {
            add_lone_marks(entry);
        } else if (only_totals && (!is_heading || total_in(entry.title + " 1"))) {
            close_from(item_depth);
        } else if (is_heading) {
            open(std::move(entry), line.depth);
        } else if (is_item) {
            add_item(line, std::move(entry));
        } else {
            add_prose(line, std::move(entry));
        }
    }

    void add_item(const Paragraph& line, Entry entry) {
        const bool is_numbered = parse_number(line.label).has_value();
        if (is_numbered && line.depth == 0 && reads_as_heading(entry.title) && next_is_prose() &&
            entry.marks) {
            open(std::move(entry), guessed_depth);
            return;
        }
        const auto heading = std::ranges::find_if(open_.rbegin(), open_.rend(),
                                                  [](auto& one) { return one.depth < item_depth; });
        if (heading->is_closed) {
            open({.title = lead_}, guessed_depth);
        }
        // Letters under a number are often no further in.
        const bool is_lettered = !line.label.empty() && !is_numbered;
        open(std::move(entry), item_depth + 2 * line.depth + (is_lettered ? 1 : 0));
    }

    void add_prose(const Paragraph& line, Entry entry) {
        const bool goes_on =
            at_ > 0 && all_[at_ - 1].kind == Paragraph::Kind::prose &&
            all_[at_ - 1].text.size() > 60 &&
            !contains(".:!?)", all_[at_ - 1].text.substr(all_[at_ - 1].text.size() - 1));
        const std::string bare =
            entry.title.ends_with(':') && mentions(entry.title, "scheme_titles")
                ? entry.title.substr(0, entry.title.size() - 1)
                : entry.title;
        // What stands under a marked heading is part of it, unless that is guessed too.
        const bool describes = !entry.marks && open_.back().entry->marks &&
                               !open_.back().is_closed && open_.back().depth < guessed_depth &&
                               !mentions(open_.back().entry->title, "scheme_titles");
        const bool is_inset = margin() > open_.back().margin;
        const bool follows_item = at_ > 0 && all_[at_ - 1].kind == Paragraph::Kind::item &&
                                  !entry.marks && !reads_as_heading(bare);
        if ((is_inset || follows_item) && open_.back().entry->marks &&
            open_.back().depth >= guessed_depth) {
            // It belongs to the marked line above, as one of its levels, say.
            Entry& above = *open_.back().entry;
            if (entry.marks) {
                above.children.push_back(std::move(entry));
            } else {
                above.details.push_back(line.text);
            }
        } else if (line.kind == Paragraph::Kind::prose && !goes_on && !describes &&
                   line.text.starts_with(bare) && reads_as_heading(bare)) {
            entry.title = bare;
            open(std::move(entry), guessed_depth - (mentions(bare, "scheme_titles") ? 1 : 0));
        } else if (entry.marks) {
            open(std::move(entry), item_depth - 1);
            open_.back().entry->kind = Entry::Kind::item;
        } else {
            close_from(line.as_typed.starts_with(' ') ? item_depth + 2 : item_depth);
            lead_ = line.text.substr(0, line.text.size() - (line.text.ends_with(':') ? 1 : 0));
            if (!open_.back().is_closed) {
                open_.back().entry->details.push_back(line.text);
            }
        }
    }

    /// "3 marks", on a line of its own, is for what stands above it back to the last marks.
    void add_lone_marks(const Entry& stated) {
        close_from(item_depth);
        Open& group = open_.back();
        std::vector<Entry>& children = group.entry->children;
        const auto unmarked = std::find_if(children.rbegin(), children.rend(),
                                           [](const Entry& one) { return one.marks.has_value(); }) -
                              children.rbegin();
        Entry* owner = group.entry;
        if (unmarked == 1 && !group.is_closed) {
            owner = &children.back();
        } else if (!owner->marks && open_.size() > 1) {
            group.is_closed = !children.empty() || !owner->details.empty();
        } else if (open_.size() == 1 && unmarked > 1) {
            Entry list{.kind = Entry::Kind::heading, .title = lead_};
            list.children.assign(children.end() - unmarked, children.end());
            children.erase(children.end() - unmarked, children.end());
            owner = &children.emplace_back(std::move(list));
        } else if (!lead_.empty() && (group.is_closed || open_.size() == 1)) {
            open({.title = lead_}, guessed_depth);
            open_.back().is_closed = true;
            owner = open_.back().entry;
        } else {
            contents_.totals.push_back(stated.marks.value_or(0));
            return;
        }
        marks_come_last_ = owner != group.entry || group.is_closed;
        owner->marks = stated.marks;
        owner->is_each = stated.is_each;
        lead_.clear();
    }

    intake::Paragraphs all_;
    std::size_t at_ = 0;
    std::size_t table_end_ = 0;
    bool is_spreadsheet_ = false;
    bool counts_in_marks_ = false;
    bool marks_come_last_ = false;  ///< The parts so far have had theirs on a line below.
    std::size_t marked_lines_ = 0;
    Contents contents_;
    std::vector<Open> open_{{&contents_.root, -1}};
    std::string lead_;  ///< The last line of prose, which names a list that has no heading.
};

}  // namespace

Contents contents_of(const intake::Paragraphs& paragraphs) {
    return ContentsReader(paragraphs).read();
}

}  // namespace grader::authoring::scheme
