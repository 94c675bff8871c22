#include "grader/kinds/conversation/judge/masks.hpp"

#include <algorithm>
#include <utility>

#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"

namespace grader::check::conversation {
namespace {

/// The runs of letters and blanks in a line, with `_` for each blank. Full stops and question marks
/// are blanks only if `with_stops`.
Strings pieces_of(const std::string& line, bool with_stops) {
    static const RE2 blank(R"([-*#•·–—＿□■▢⬜])");
    static const RE2 stop(R"([.?])");
    static const RE2 piece(R"(([\pL_]+))");
    std::string plain = fold_case(line);
    RE2::GlobalReplace(&plain, with_stops ? stop : blank, "_");
    Strings pieces;
    re2::StringPiece rest(plain);
    for (std::string one; RE2::FindAndConsume(&rest, piece, &one);) {
        pieces.push_back(one);
    }
    return pieces;
}

/// Whether some neighbouring pieces make the mask, and no blank goes on from either end.
bool spells(const Strings& pieces, const std::string& mask) {
    const auto is_blank = [&](std::size_t at) {
        // A longer run of dashes or stars is a border.
        return at < pieces.size() && contains(pieces[at], "_") &&
               (pieces[at].size() < 3 || pieces[at].find_first_not_of('_') != std::string::npos);
    };
    for (std::size_t first = 0; first < pieces.size(); ++first) {
        std::string joined;
        std::size_t end = first;
        while (end < pieces.size() && joined.size() < mask.size()) {
            joined += pieces[end++];
        }
        if (joined == mask && (end == first + 1 || (!is_blank(first - 1) && !is_blank(end)))) {
            return true;
        }
    }
    return false;
}

/// Each line, and each run of lines that hold one letter or blank apiece, as one.
Strings places_for_a_mask(const Shown& shown) {
    Strings places;
    std::string column;
    for (const Shown::Line& line : shown.lines) {
        if (line.text.size() == 1) {
            column += line.text + " ";
        } else if (!line.text.empty()) {
            places.insert(places.end(), {std::exchange(column, ""), line.text});
        }
    }
    places.push_back(column);
    return places;
}

std::string spaced(const std::string& mask) {
    static const RE2 cell("(.)");
    std::string text = mask;
    RE2::GlobalReplace(&text, cell, "\\1 ");
    return std::string(trim(text));
}

}  // namespace

std::string plain_mask(std::string_view text) {
    static const RE2 only_cells(R"([\pL_*\- ]+)");
    const std::string line(text);
    return full_match(line, only_cells) ? join(pieces_of(line, false), "") : "";
}

std::optional<std::string> last_mask(const Shown& shown) {
    std::optional<std::string> last;
    for (const std::string& place : places_for_a_mask(shown)) {
        std::string mask;
        for (const std::string& piece : pieces_of(place, false)) {
            if (piece.size() == 1 || contains(piece, "_")) {
                mask += piece;
            } else if (contains(mask, "_")) {
                break;
            } else {
                mask.clear();
            }
        }
        // A rule or a drawing has no letters, and must not displace a word that has some.
        const auto has_letters = [](auto& one) {
            return one.find_first_not_of('_') != std::string::npos;
        };
        if (mask.size() > 2 && contains(mask, "_") &&
            (has_letters(mask) || !last || !has_letters(*last))) {
            last = mask;
        }
    }
    return last;
}

Finding shows_mask(const Shown& shown, const std::string& mask) {
    static const RE2 wide_blank("_{2,3}");
    for (const std::string& place : places_for_a_mask(shown)) {
        std::string narrowed = place;
        RE2::GlobalReplace(&narrowed, wide_blank, "_");
        if (spells(pieces_of(place, false), mask) || spells(pieces_of(place, true), mask) ||
            spells(pieces_of(narrowed, false), mask)) {
            return shown.played->yes(spaced(mask));
        }
    }
    const std::string wanted = spaced(mask);
    const auto other = last_mask(shown);
    return other ? shown.no("shows the word as `" + spaced(*other) + "`, and it should be `" +
                                wanted + "`.",
                            wanted, shown.excerpt(), Fault::wrong("mask"))
                 : shown.no("does not show the word as `" + wanted + "`.", wanted, shown.excerpt());
}

}  // namespace grader::check::conversation
