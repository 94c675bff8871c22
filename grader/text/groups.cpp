#include "grader/text/groups.hpp"

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::text {
namespace {

/// Neighbouring words of a line that are all items, or all a label.
struct Stretch {
    Strings label;
    Items items;
    std::size_t column = 0;
};

std::vector<Stretch> stretches_of(const std::string& line, const ItemOf& item_of) {
    std::vector<Stretch> stretches;
    std::size_t previous_end = 0;
    bool broken = true;
    const Tokens tokens = reduce(line);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        const std::string_view between(&line[previous_end], token.begin - previous_end);
        broken = broken || between.find_first_of(":\t") != std::string_view::npos ||
                 contains(between, "   ") || token.text == "|" || token.text == "~";
        previous_end = token.end;
        const auto item = token.kind == Token::Kind::symbol ? std::nullopt : item_of(token.text);
        const bool numbers_an_item = token.kind == Token::Kind::number && stretches.empty();
        // The "cup" of "a cup of tea".
        const bool holds_an_item = at + 2 < tokens.size() && tokens[at + 1].text == "of" &&
                                   tokens[at + 2].kind == Token::Kind::word &&
                                   item_of(tokens[at + 2].text);
        if (!item && (token.kind == Token::Kind::symbol || numbers_an_item || holds_an_item ||
                      is_listed(token.text, "list_fillers"))) {
            continue;
        }
        if (broken || stretches.back().items.empty() == item.has_value()) {
            stretches.push_back({.column = token.begin});
        }
        broken = false;
        if (item) {
            stretches.back().items.insert(*item);
        } else {
            stretches.back().label.push_back(token.text);
        }
    }
    // "No one" is a filler too, though neither of its words is.
    std::erase_if(stretches, [](const Stretch& one) { return one.label == Strings{"no", "one"}; });
    return stretches;
}

bool is_question(const std::string& line) {
    const Tokens tokens = reduce(line);
    return contains(line, "?") ||
           std::ranges::any_of(tokens, [](const Token& token) { return token.text == "or"; });
}

class GroupReader {
public:
    /// What follows a gap, or is numbered, may be a menu and not more of the list.
    void note_possible_end() {
        std::ranges::for_each(open_, [&](const Stretch& group) { keep(group); });
    }

    void read(const std::vector<Stretch>& line) {
        const auto labels =
            std::ranges::count_if(line, [](auto& one) { return one.items.empty(); });
        if (labels == 0) {
            std::ranges::for_each(line, [&](const Stretch& items) { add_below(items); });
            return;
        }
        read_sentences(line);
        // "Apple is here" may be an item under the heading, or the start of something else.
        if (line.size() == 2 && !line[0].items.empty() && line[1].label.size() == 1) {
            note_possible_end();
            add_below(line[0]);
            return;
        }
        close();
        const bool columns = static_cast<std::size_t>(labels) == line.size() && labels > 1;
        for (const Stretch& stretch : line) {
            if (stretch.items.empty() || open_.empty()) {
                if (!columns) {
                    close();
                }
                open_.push_back(stretch);
            } else {
                open_.back().items.insert(stretch.items.begin(), stretch.items.end());
            }
        }
    }

    void close() {
        note_possible_end();
        open_.clear();
    }

    Groups finish() {
        close();
        for (auto& [label, readings] : groups_) {
            Items all;
            for (const Items& reading : readings) {
                all.insert(reading.begin(), reading.end());
            }
            readings.insert(all);
        }
        for (const auto& [label, items] : sentences_) {
            groups_[label].insert(items);
        }
        return std::move(groups_);
    }

private:
    void keep(const Stretch& group) { groups_[group.label].insert(group.items); }

    void add_below(const Stretch& items) {
        if (open_.empty()) {
            open_.emplace_back();
        }
        // Under two headings side by side, both readings are kept: by column, and all to the last.
        Stretch& nearest = *std::ranges::min_element(open_, {}, [&](const Stretch& heading) {
            return std::max(heading.column, items.column) - std::min(heading.column, items.column);
        });
        nearest.items.insert(items.items.begin(), items.items.end());
        if (open_.size() > 1) {
            sentences_[open_.back().label].insert(items.items.begin(), items.items.end());
        }
    }

    /// "Apple and pear are on the left": the label comes after its items.
    void read_sentences(const std::vector<Stretch>& line) {
        for (std::size_t at = 0; !line[0].items.empty() && at + 1 < line.size(); ++at) {
            if (!line[at].items.empty() && line[at + 1].items.empty()) {
                sentences_[line[at + 1].label].insert(line[at].items.begin(), line[at].items.end());
            }
        }
    }

    std::vector<Stretch> open_;
    std::map<Strings, Items> sentences_;
    Groups groups_;
};

}  // namespace

Places read_places(const Strings& lines, const ItemOf& item_of) {
    static const RE2 wave("[~≈]|🌊");
    static const RE2 bar(R"(\|)");
    Places places;
    std::size_t waves_above = 0;
    for (const std::string& line : lines) {
        Strings shape;
        std::map<std::string, std::size_t> columns;
        for (const Token& token : is_question(line) ? Tokens{} : reduce(line)) {
            const auto item = token.kind == Token::Kind::word ? item_of(token.text) : std::nullopt;
            if (item && columns.try_emplace(*item, token.begin).second) {
                shape.emplace_back("@");
            } else if (!item && !is_listed(token.text, "list_fillers") &&
                       (shape.empty() || shape.back() != token.text)) {
                shape.push_back(token.text);
            }
        }
        const RE2& divider = partial_match(line, wave) ? wave : bar;
        waves_above += &divider == &wave && columns.empty() ? 1 : 0;
        for (const auto& [item, column] : columns) {
            std::set<Strings>& found = places[item];
            std::string before = line.substr(0, column);
            std::string after = line.substr(column);
            const int left = RE2::GlobalReplace(&before, divider, "");
            const int right = RE2::GlobalReplace(&after, divider, "");
            if (left != right) {
                found.insert({"divider", left < right ? "follows" : "precedes"});
            }
            found.insert({"waves above", std::to_string(waves_above)});
            if (columns.size() == 1) {
                found.insert(shape);
                found.insert({"ends at", std::to_string(line.find_last_not_of(" |") / 4)});
            }
        }
    }
    return places;
}

Groups read_groups(const Strings& lines, const ItemOf& item_of) {
    GroupReader reader;
    for (const std::string& line : lines) {
        if (is_question(line)) {
            reader.close();
            continue;
        }
        const std::vector<Stretch> stretches = stretches_of(line, item_of);
        static const RE2 starts_a_menu(R"(^\W*([01]\b|[A-Za-z][).\]]))");
        if (stretches.empty() || partial_match(line, starts_a_menu)) {
            reader.note_possible_end();
        }
        reader.read(stretches);
        if (stretches.size() > 1 && !stretches.back().items.empty()) {
            reader.note_possible_end();
        }
    }
    return reader.finish();
}

}  // namespace grader::text
