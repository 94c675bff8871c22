#include "grader/kinds/conversation/judge/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/conversation/judge/meanings.hpp"
#include "grader/text/questions.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::conversation {
namespace {

using FigureList = std::vector<const Figure*>;

constexpr std::size_t rows_of_a_table = 3;

std::string quoted_cell(const Cell& cell) {
    return cell.amount ? cell.text : in_quotes(cell.text);
}

std::size_t data_words_on(const Shown& shown, std::size_t line) {
    return std::ranges::count_if(shown.lines[line].words, [&](const std::string& word) {
        return word.size() > 1 && shown.data.words.contains(word) &&
               !shown.data.headings.contains(word);
    });
}

bool holds_data(const Shown& shown, std::size_t line) {
    return data_words_on(shown, line) > 0;
}

Strings own_words(const Shown& shown, std::size_t line) {
    Strings words = shown.lines[line].words;
    std::erase_if(words,
                  [&](auto& word) { return word.size() < 2 || shown.data.words.contains(word); });
    return words;
}

/// Whether a line is one of a list that leaves out much of the data, and so chooses from it.
bool is_in_a_selection(const Shown& shown, std::size_t line) {
    const Strings words = own_words(shown, line);
    std::size_t alike = 0;
    for (std::size_t at = 0; at < shown.lines.size(); ++at) {
        alike += !shown.lines[at].text.empty() && own_words(shown, at) == words ? 1 : 0;
    }
    return 3 * alike < 2 * shown.data_lines;
}

/// Whether a line has words that the program was not given, and is not one of a table's rows.
bool has_own_words(const Shown& shown, std::size_t line) {
    const Strings words = own_words(shown, line);
    std::size_t alike = 0;
    for (std::size_t at = 0; at < shown.lines.size() && alike < rows_of_a_table; ++at) {
        alike += own_words(shown, at) == words ? 1 : 0;
    }
    return !words.empty() && alike < rows_of_a_table;
}

/// Whether a line is one of many records, with a flag that another has too, such as "LATE".
bool is_one_of_the_flagged(const Shown& shown, std::size_t line) {
    const Strings words = own_words(shown, line);
    const std::set<std::string> own(words.begin(), words.end());
    std::size_t flagged = 0;
    std::size_t plain = 0;
    for (std::size_t at = 0; at < shown.lines.size(); ++at) {
        const Strings others = own_words(shown, at);
        const std::set<std::string> theirs(others.begin(), others.end());
        if (holds_data(shown, at) && std::ranges::includes(own, theirs)) {
            ++(own == theirs ? flagged : plain);
        }
    }
    return flagged > 1 && plain >= rows_of_a_table;
}

/// The figures that have a label, from the last turn that gives it one: a running score is not the
/// final one.
FigureList figures_under(const Shown& shown, const std::vector<Owner>& owners, Owner least) {
    std::size_t turn = 0;
    for (std::size_t at = 0; at < owners.size(); ++at) {
        if (owners[at] == Owner::own && shown.is_news(shown.figures[at])) {
            turn = shown.lines[shown.figures[at].line].turn;
        }
    }
    FigureList found;
    for (std::size_t at = 0; at < owners.size(); ++at) {
        if (owners[at] >= least && shown.lines[shown.figures[at].line].turn >= turn) {
            found.push_back(&shown.figures[at]);
        }
    }
    return found;
}

/// The last figure that the label has to itself, and that is more than an echo. A table's column
/// is no answer.
const Figure* answer_under(const Shown& shown, const Label& label,
                           const std::vector<Owner>& owners) {
    const Figure* last = nullptr;
    std::set<std::size_t> lines;
    for (const Figure* figure : figures_under(shown, owners, Owner::own)) {
        if (shown.is_news(*figure) && (!figure->is_share || label.is_a_share())) {
            last =
                last != nullptr && holds_data(shown, figure->line) && !holds_data(shown, last->line)
                    ? last
                    : figure;
            lines.insert(figure->line);
        }
    }
    return lines.size() < rows_of_a_table ? last : nullptr;
}

Finding offering_label(Finding doubt, const Label& label, const std::string& words) {
    doubt.evidence.unknowns.push_back({Unknown::Kind::label, words, label.name()});
    return doubt;
}

Finding unknown_label(const Shown& shown, const Label& label, const Cell& cell, std::size_t line) {
    return offering_label(
        shown.ask("shows " + quoted_cell(cell) + " in words that the grader does not know.",
                  "Your teacher will say whether they give " + label.described() + ".", cell.text,
                  shown.wording_of(line)),
        label, replace_all(shown.wording_of(line), cell.text, "#"));
}

Finding not_shown(const Shown& shown, const Label& label, const Cell& cell) {
    // A label that is data, such as a category, has no other wording.
    const bool is_unwritten =
        (!cell.amount && shown.cannot_write(cell.text)) ||
        (shown.data.words.contains(lower(label.name())) &&
         !shown.data.headings.contains(lower(label.name())) && shown.code != nullptr &&
         !shown.code->empty() && !shown.played->mishap &&
         std::ranges::all_of(shown.lines,
                             [&](auto& line) { return label.found_in(line.words).empty(); }));
    return shown.no(fmt::format("does not show {}, {}.", label.described(), quoted_cell(cell)),
                    cell.text, shown.excerpt(),
                    is_unwritten ? Fault::absent(label.name()) : Fault{});
}

bool counts_turns(const Figure& figure) {
    return std::ranges::any_of(figure.beside, [](const std::string& word) {
        return text::is_listed(word, "ordinal_nouns");
    });
}

/// Whether a figure is told in a sentence of its own, and does not count turns or fill a table.
bool is_stated(const Shown& shown, const Figure& figure) {
    return shown.is_news(figure) && has_own_words(shown, figure.line) &&
           shown.lines[figure.line].turn == shown.lines.back().turn && !counts_turns(figure);
}

/// A count does not speak against a sum of money, whatever word they share.
bool are_of_one_kind(const Figure& one, const Figure& other) {
    const auto is_amount = [](const Figure& figure) {
        return figure.is_money || figure.is_small_change;
    };
    return is_amount(one) == is_amount(other) || (one.decimals > 0) == (other.decimals > 0);
}

bool is_in_a_date(const std::string& line, const Figure& figure) {
    static const RE2 date(R"((\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}))");
    re2::StringPiece rest(line);
    for (re2::StringPiece found; RE2::FindAndConsume(&rest, date, &found);) {
        const auto start = static_cast<std::size_t>(found.data() - line.data());
        if (start <= figure.place && figure.place < start + found.size()) {
            return true;
        }
    }
    return false;
}

/// "Warmest day:", and then a line for its date and one for its temperature.
bool is_a_field_under(const Shown& shown, const Figure& figure, const Label& label) {
    constexpr std::size_t most_fields = 3;
    for (std::size_t at = figure.line; at > 0 && figure.line - at < most_fields; --at) {
        const Shown::Line& above = shown.lines[at - 1];
        if (!contains(shown.lines[at].text, ":") || shown.lines[at].text.ends_with(':')) {
            return false;
        }
        if (!label.found_in(above.words).empty()) {
            return shown.is_news(figure) && without_numbers(above.text) == above.text;
        }
    }
    return false;
}

/// In "no reading on 4 days" the rival's word is only a unit, if it has a figure elsewhere. The
/// sentence must then have words of its own beside the figure.
bool is_spare(const Shown& shown, const std::vector<Owner>& owners, std::size_t at) {
    const Figure& figure = shown.figures[at];
    const Strings after = label_words(shown.lines[figure.line].text.substr(figure.place));
    const Strings before = label_words(shown.lines[figure.line].text.substr(0, figure.place));
    return owners[at] == Owner::rival && after.size() == 1 && before.size() > 1 &&
           std::ranges::any_of(shown.figures, [&](const Figure& other) {
               return other.line != figure.line && is_among(after.front(), other.beside);
           });
}

/// The right number with no label that is known. Nothing if there is none worth a thought.
std::optional<Finding> number_in_own_words(const Shown& shown, const Label& label, const Cell& cell,
                                           const std::vector<Owner>& owners) {
    const Figure* answer = answer_under(shown, label, owners);
    std::map<std::size_t, std::set<double>> news_by_turn;
    for (const Figure& figure : shown.figures) {
        if (shown.is_news(figure) && !figure.is_share) {
            news_by_turn[shown.lines[figure.line].turn].insert(figure.value);
        }
    }
    std::optional<Finding> doubt;
    for (std::size_t at = 0; at < owners.size(); ++at) {
        const Figure& figure = shown.figures[at];
        const bool is_given = shown.data.numbers.contains(std::abs(figure.value));
        // "Fruit takings" does not speak against another figure for the takings.
        const bool is_contradicted =
            answer != nullptr && are_of_one_kind(*answer, figure) &&
            shown.lines[answer->line].turn >= shown.lines[figure.line].turn &&
            (is_given || !holds_data(shown, answer->line));
        const std::size_t turn = shown.lines[figure.line].turn;
        const std::size_t news = news_by_turn.contains(turn) ? news_by_turn.at(turn).size() : 0;
        if (cell.amount->match(figure) == Match::yes && answer == nullptr &&
            is_a_field_under(shown, figure, label)) {
            return shown.played->yes(cell.text);
        }
        if (cell.amount->match(figure) == Match::no || figure.is_limit ||
            is_in_a_date(shown.lines[figure.line].text, figure) ||
            shown.lines[figure.line].is_standing ||
            (is_contradicted && (is_given || owners[at] == Owner::rival)) ||
            (is_given && news > 1 && !has_own_words(shown, figure.line))) {
            continue;
        }
        const bool is_alone =
            shown.is_news(figure) && news == 1 && turn == news_by_turn.rbegin()->first;
        if (!is_contradicted && cell.amount->match(figure) == Match::yes &&
            (shown.is_telling(figure) ||
             ((owners[at] == Owner::nobody || is_spare(shown, owners, at)) &&
              (is_alone || (figure.value != 0 && is_stated(shown, figure)))))) {
            return shown.played->yes(cell.text);
        }
        doubt = unknown_label(shown, label, cell, figure.line);
    }
    return doubt;
}

/// The 437 of "220 sprouted out of 437 sown", and not the 5 of "3 out of 5 right".
bool is_a_named_limit(const Shown& shown, const Figure& figure, const Label& label) {
    static const RE2 after_a_word(R"((?i)\pL out of\W*$)");
    const std::string& line = shown.lines[figure.line].text;
    const std::string before = line.substr(0, figure.place);
    return figure.is_limit && partial_match(before, after_a_word) &&
           label.found_in(label_words(before)).empty() &&
           !label.found_in(label_words(line.substr(figure.place))).empty();
}

Finding shows_number(const Shown& shown, const Label& label, const Labels& rivals, const Cell& cell,
                     std::optional<std::size_t> known_line) {
    const std::vector<Owner> owners = owners_of(shown, label, rivals);
    const Figure* answer = answer_under(shown, label, owners);
    const Figure* near = nullptr;
    FigureList labelled = figures_under(shown, owners, Owner::shared);
    for (const Figure& figure : shown.figures) {
        if (cell.amount->match(figure) == Match::yes && is_a_named_limit(shown, figure, label)) {
            return shown.played->yes(cell.text);
        }
        if (figure.line == known_line) {
            labelled.push_back(&figure);
        }
    }
    for (const Figure* figure : labelled) {
        const Match match = cell.amount->match(*figure);
        const bool is_sure = figure->line == known_line || answer == nullptr ||
                             owners[figure - shown.figures.data()] == Owner::own ||
                             shown.is_telling(*figure) ||
                             shown.data.numbers.contains(figure->value);
        if (match != Match::no && (!figure->is_limit || figure->line == known_line)) {
            if (match == Match::yes && is_sure) {
                return shown.played->yes(cell.text);
            }
            near = figure;
        }
    }
    if (near != nullptr) {
        return shown.ask(
            fmt::format("may show {}, {}, in a way of its own.", label.described(), cell.text),
            "Your teacher will say whether that will do.", cell.text, shown.lines[near->line].text);
    }
    if (const auto finding = number_in_own_words(shown, label, cell, owners)) {
        return *finding;
    }
    if (answer != nullptr) {
        return shown.no(fmt::format("shows {} for {}, which should be {}.", answer->text,
                                    label.described(), cell.text),
                        cell.text, shown.lines[answer->line].text, Fault::wrong(label.name()));
    }
    return not_shown(shown, label, cell);
}

/// Whose is the text at this place: it goes with a label on its line, or with a heading above.
Owner owner_of_text(const Shown& shown, std::size_t line, std::size_t place, const Label& label,
                    const Labels& rivals) {
    const Labels opposites = label.opposites();
    const auto has_any = [&](const Labels& labels, const Strings& words) {
        return std::ranges::any_of(labels, [&](const Label& other) {
            return other.name() != label.name() && !other.found_in(words).empty();
        });
    };
    const Strings before = label_words(shown.lines[line].text.substr(0, place));
    for (auto start = before.end(); start != before.begin();) {
        const Strings words(--start, before.end());
        if (!label.found_in(words).empty()) {
            return Owner::own;
        }
        if (has_any(opposites, words)) {
            return Owner::rival;
        }
    }
    if (!label.found_in(shown.lines[line].words).empty()) {
        return Owner::own;
    }
    if (has_any(opposites, shown.lines[line].words)) {
        return Owner::rival;
    }
    // Under a heading stand a record's fields, or a list that goes on until a gap or other words.
    const bool is_labelled = contains(shown.lines[line].text.substr(0, place), ":");
    bool is_past_a_gap = false;
    for (std::size_t above = line; above > 0 && (!is_labelled || line - above < 2);) {
        const Strings& words = shown.lines[--above].words;
        if (shown.lines[above].is_question) {
            break;
        }
        if (!label.found_in(words).empty()) {
            return holds_data(shown, above) ? Owner::nobody : Owner::own;
        }
        const bool is_item = holds_data(shown, above) || own_words(shown, above).empty();
        if (!is_item || has_any(opposites, words) ||
            (has_any(rivals, words) && !holds_data(shown, above)) ||
            (is_past_a_gap && !words.empty())) {
            break;
        }
        is_past_a_gap = is_past_a_gap || shown.lines[above].text.empty();
    }
    return Owner::nobody;
}

bool singles_one_out(const Shown& shown, const Labels& rivals) {
    for (std::size_t at = 0; at < shown.lines.size(); ++at) {
        const Shown::Line& line = shown.lines[at];
        if (!line.is_standing && holds_data(shown, at) && has_own_words(shown, at) &&
            !is_one_of_the_flagged(shown, at) && std::ranges::all_of(rivals, [&](auto& one) {
                return one.found_in(line.words).empty();
            })) {
            return true;
        }
    }
    return false;
}

Finding shows_text(const Shown& shown, const Label& label, const Labels& rivals, const Cell& cell) {
    const bool is_given = std::ranges::all_of(
        label_words(cell.text), [&](auto& word) { return shown.data.words.contains(word); });
    std::optional<std::size_t> elsewhere;
    std::optional<std::size_t> selected;
    std::optional<std::size_t> contrary;
    for (std::size_t at = 0; at < shown.lines.size(); ++at) {
        const Shown::Line& line = shown.lines[at];
        const std::set<std::string> found = label.found_in(line.words);
        for (const std::size_t place : cell.places_in(line.text)) {
            const Owner owner = owner_of_text(shown, at, place, label, rivals);
            if (owner == Owner::own && !(line.is_standing && found.empty())) {
                return shown.played->yes(cell.text);
            }
            if (owner == Owner::nobody && !line.is_standing &&
                (!is_given || has_own_words(shown, at))) {
                elsewhere = at;
            } else if (owner == Owner::nobody && !line.is_standing &&
                       is_in_a_selection(shown, at)) {
                selected = at;
            }
        }
        if (!line.is_standing && !found.empty() && line.words.size() > found.size()) {
            contrary = at;
        } else if (!line.is_standing && !found.empty() && line.text.ends_with(':') &&
                   (at + 1 == shown.lines.size() || !holds_data(shown, at + 1))) {
            // A label with nothing after it: a name that came earlier was there for another reason.
            contrary = at;
            elsewhere.reset();
        }
    }
    if (elsewhere && is_given && is_one_of_the_flagged(shown, *elsewhere)) {
        selected = std::exchange(elsewhere, {});
    }
    // Where the label has a line of its own, a name on another's line is that other's.
    const auto is_a_rivals = [&](std::size_t line) {
        return std::ranges::any_of(rivals, [&](const Label& rival) {
            return rival.name() != label.name() && !rival.found_in(shown.lines[line].words).empty();
        });
    };
    if (elsewhere &&
        !(is_given && contrary && (holds_data(shown, *contrary) || is_a_rivals(*elsewhere)))) {
        // To single it out from the data is no chance, as it is to list it with all the rest.
        return (is_given ? 2 * data_words_on(shown, *elsewhere) >
                               shown.data.words.size() - shown.data.headings.size()
                         : contrary.has_value())
                   ? unknown_label(shown, label, cell, *elsewhere)
                   : shown.played->yes(cell.text);
    }
    if (!contrary) {
        const bool has_label = std::ranges::any_of(
            shown.lines, [&](auto& line) { return !label.found_in(line.words).empty(); });
        if (!selected || has_label) {
            Finding missing = not_shown(shown, label, cell);
            // Another that is singled out in unknown words may be its answer, and so is work done.
            if (missing.is_no() && missing.faults.front().kind == Fault::Kind::unmet && is_given &&
                singles_one_out(shown, rivals)) {
                missing.faults.front() = Fault::wrong(label.name());
            }
            return missing;
        }
        // Other rows share its words, so they cannot be learnt as the label.
        Finding doubt = unknown_label(shown, label, cell, *selected);
        doubt.evidence.unknowns.clear();
        return doubt;
    }
    return shown.no(fmt::format("does not give {} as {}.", quoted_cell(cell), label.described()),
                    cell.text, shown.lines[*contrary].text, Fault::wrong(label.name()));
}

/// The lines that hold it, and are not part of the scenery.
std::vector<std::size_t> lines_with(const Shown& shown, const Cell& cell) {
    std::vector<std::size_t> lines;
    for (const Figure& figure : shown.figures) {
        if (cell.amount && cell.amount->match(figure) == Match::yes) {
            lines.push_back(figure.line);
        }
    }
    for (std::size_t at = 0; at < shown.lines.size(); ++at) {
        if (!cell.places_in(shown.lines[at].text).empty()) {
            lines.push_back(at);
        }
    }
    return lines;
}

/// Silence is no proof.
Finding nothing_wrong_in(const Shown& shown) {
    const Played& played = *shown.played;
    return played.mishap || !played.gaps.empty() || shown.is_cut_short || shown.is_cut ||
                   (!shown.is_file && trim(played.text()).empty())
               ? shown.no("did not get far enough to be judged.", "", shown.excerpt())
               : played.yes();
}

std::string with_decimals(int decimals) {
    return counted(decimals, "decimal place");
}

}  // namespace

Cell Cell::of(const std::string& text, std::optional<Tolerance> within,
              const text::Vocabulary& vocabulary) {
    static const RE2 plain_number(R"(\p{Sc}?(-?(?:0|[1-9]\d{0,11})?(?:\.(\d+))?)%?)");
    Cell cell{text};
    std::string digits;
    std::string decimals;
    if (full_match(text, plain_number, &digits, &decimals) && parse_number(digits)) {
        cell.amount = {parse_number(digits).value_or(0), within, static_cast<int>(decimals.size())};
        return cell;
    }
    for (const std::string& form : vocabulary.forms_of(fold_case(text))) {
        cell.spellings.push_back(text::reduce(form));
    }
    return cell;
}

Cell Cell::as_spelt_in(const Shown& shown) const {
    // Data may have no typo, and nor may a word lose its end, as a masked one does.
    const auto is_near = [&](const text::Token& written, const text::Token& meant) {
        const std::string& word = meant.text;
        return written == meant ||
               (meant.kind == text::Token::Kind::word && word.size() > 4 &&
                written.text.front() == word.front() && !word.starts_with(written.text) &&
                !shown.data.words.contains(written.text) &&
                (shown.code == nullptr || shown.code->empty()
                     ? !shown.data.words.contains(word)
                     : shown.code->words.contains(written.text)) &&
                edit_distance(written.text, word) == 1);
    };
    Cell cell = *this;
    for (const Shown::Line& line : spellings.empty() ? std::vector<Shown::Line>{} : shown.lines) {
        const text::Tokens tokens = text::reduce(line.text);
        const text::Tokens& wanted = spellings.front();
        const auto found =
            std::search(tokens.begin(), tokens.end(), wanted.begin(), wanted.end(), is_near);
        if (found != tokens.end() && !std::equal(wanted.begin(), wanted.end(), found)) {
            cell.spellings.emplace_back(found, found + std::ssize(wanted));
        }
    }
    return cell;
}

std::vector<std::size_t> Cell::places_in(const std::string& line) const {
    std::vector<std::size_t> places;
    const text::Tokens tokens = spellings.empty() ? text::Tokens{} : text::reduce(line);
    const auto is_same = [&](const text::Token& written, const text::Token& wanted) {
        // The grade A is not the word "a", and "Ann-0123" has no minus.
        if (text.size() == 1 && text != lower(text) && written.text == "a") {
            const bool is_an_article = line[written.begin] == 'a' && &written != &tokens.back() &&
                                       line[written.end] == ' ';
            return !is_an_article && wanted.text == "a";
        }
        return written == wanted || written.text == "-" + wanted.text ||
               (wanted.text.size() > 3 &&
                (written.text == wanted.text + "s" || written.text == wanted.text + "ed"));
    };
    for (const text::Tokens& spelling : spellings) {
        for (auto from = tokens.begin(); !spelling.empty(); ++from) {
            from = std::search(from, tokens.end(), spelling.begin(), spelling.end(), is_same);
            if (from == tokens.end()) {
                break;
            }
            if (from == tokens.begin() || !text::is_listed(std::prev(from)->text, "denials")) {
                places.push_back(from->begin);
            }
        }
    }
    return places;
}

Finding shows_anywhere(const Shown& shown, const Cell& cell) {
    const std::vector<std::size_t> lines = lines_with(shown, cell.as_spelt_in(shown));
    if (std::ranges::any_of(lines, [&](std::size_t at) {
            return !shown.lines[at].is_standing &&
                   (cell.amount || !says_it_is_absent(shown.lines[at].text));
        })) {
        return shown.played->yes(cell.text);
    }
    for (const Figure& figure : shown.figures) {
        if (cell.amount && cell.amount->match(figure) == Match::nearly && shown.is_news(figure)) {
            return shown.ask(fmt::format("shows {} where {} was expected.",
                                         format_number(figure.value), cell.text),
                             "Your teacher will say whether that will do.", cell.text,
                             shown.lines[figure.line].text);
        }
    }
    if (!lines.empty() && shown.lines[lines.front()].is_standing &&
        !shown.lines[lines.front()].is_question && lines.front() + 1 < shown.lines.size()) {
        return shown.ask("shows " + quoted_cell(cell) + " only as it did at the start.",
                         "Your teacher will say whether that will do.", cell.text,
                         shown.lines[lines.front()].text);
    }
    return shown.no(
        "does not show " + quoted_cell(cell) + ".", cell.text, shown.excerpt(),
        !cell.amount && shown.cannot_write(cell.text) ? Fault::absent(cell.text) : Fault{});
}

Finding shows_exactly(const Shown& shown, const std::string& text) {
    // A unit may follow a number at once: "140.4kg".
    static const RE2 ends_in_a_digit(R"(\d$)");
    const RE2 whole(R"((?:^|\PL))" + RE2::QuoteMeta(text) +
                    (partial_match(text, ends_in_a_digit) ? "" : R"((?:$|\PL))"));
    const Cell loose = Cell::of(text);
    const Shown::Line* near = nullptr;
    for (const Shown::Line& line : shown.lines) {
        if (partial_match(line.text, whole)) {
            return shown.played->yes(text);
        }
        near = loose.places_in(line.text).empty() ? near : &line;
    }
    const std::string message = "does not show " + in_quotes(text) + ", exactly so.";
    return near != nullptr ? shown.no(message, text, near->text, Fault::wrong("exact " + text))
                           : shown.no(message, text, shown.excerpt());
}

Finding shows_times(const Shown& shown, const Cell& cell, long times) {
    long seen = std::ranges::count_if(shown.figures, [&](const Figure& figure) {
        return cell.amount && cell.amount->match(figure) == Match::yes &&
               !figure.is_second_reading && !shown.lines[figure.line].is_standing;
    });
    for (const Shown::Line& line : shown.lines) {
        seen += line.is_standing ? 0 : std::ssize(cell.places_in(line.text));
    }
    if (seen == times) {
        return times == 0 ? nothing_wrong_in(shown) : shown.played->yes(cell.text);
    }
    return shown.no(fmt::format("shows {} {}, and should show it {}.", quoted_cell(cell),
                                counted(static_cast<double>(seen), "time"),
                                counted(static_cast<double>(times), "time")),
                    cell.text, shown.excerpt(), seen > 0 ? Fault::wrong(cell.text) : Fault{});
}

Finding never_shows(const Shown& shown, const Cell& cell) {
    const bool was_typed = std::ranges::any_of(shown.played->exchanges, [&](const Exchange& one) {
        return !shown.is_file && one.step == shown.played->exchanges.back().step &&
               fold_case(one.value) == fold_case(cell.text);
    });
    for (const std::size_t at : lines_with(shown, cell)) {
        const Shown::Line& line = shown.lines[at];
        if (line.is_standing || says_it_is_absent(line.text)) {
            continue;
        }
        const std::string message = "shows " + quoted_cell(cell) + ", and should not.";
        return was_typed ? shown.ask(message, "Your teacher will say whether it only repeats you.",
                                     "", shown.wording_of(at))
                         : shown.no(message, "", line.text, Fault::wrong("shows " + cell.text));
    }
    return nothing_wrong_in(shown);
}

Finding never_shows_labelled(const Shown& shown, const Label& label, const Labels& rivals,
                             const std::optional<Cell>& cell) {
    const auto found_at = [&](std::size_t line) {
        return shown.no(cell ? fmt::format("gives {} as {}, and should not.", quoted_cell(*cell),
                                           label.described())
                             : "shows " + label.described() + ", and should not.",
                        "", shown.lines[line].text, Fault::wrong(label.name()));
    };
    for (const Figure* figure : figures_under(shown, owners_of(shown, label, rivals), Owner::own)) {
        if (shown.is_news(*figure) &&
            (cell ? cell->amount && cell->amount->match(*figure) == Match::yes
                  : figure->value != 0)) {
            return found_at(figure->line);
        }
    }
    for (std::size_t at = 0; cell && at < shown.lines.size(); ++at) {
        for (const std::size_t place : cell->places_in(shown.lines[at].text)) {
            if (!shown.lines[at].is_standing &&
                owner_of_text(shown, at, place, label, rivals) == Owner::own) {
                return found_at(at);
            }
        }
    }
    return nothing_wrong_in(shown);
}

Finding shows_band(const Shown& shown, const Label& label, const Cells& bands,
                   std::optional<std::size_t> due) {
    // A welcome may name them all, so only the last reply that names one is read.
    std::size_t turn = 0;
    for (const Cell& band : bands) {
        for (const std::size_t at : lines_with(shown, band)) {
            turn = shown.lines[at].is_standing ? turn : std::max(turn, shown.lines[at].turn);
        }
    }
    Shown last = shown;
    for (Shown::Line& line : last.lines) {
        line.is_question = line.is_standing = line.is_standing || line.turn < turn;
    }
    const auto is_shown = [&](const Cell& band) { return shows_anywhere(last, band).is_yes(); };
    if (!due) {
        return std::ranges::none_of(bands, is_shown)
                   ? shows_anywhere(last, bands.front())
                   : shown.ask("does not show what " + label.described() + " rests on.",
                               "Your teacher will read how it is worked out.", "", "");
    }
    // "Two more for Gold" gives no Gold, and nor does "Silver (Gold is 4)".
    for (Shown::Line& line : last.lines) {
        const std::string head = line.text.substr(0, line.text.find('('));
        if (*due < bands.size() && !bands[*due].places_in(head).empty()) {
            line.text = head;
        }
        if (text::holds_one_of(line.text, "aspiring") &&
            (*due >= bands.size() || bands[*due].places_in(line.text).empty())) {
            line.is_question = line.is_standing = true;
        }
    }
    for (std::size_t at = 0; at < bands.size(); ++at) {
        // "Obese" is part of "very obese".
        const bool is_due =
            at == *due || (*due < bands.size() && !bands[at].places_in(bands[*due].text).empty());
        if (!is_due && is_shown(bands[at])) {
            return shown.no(
                fmt::format("gives {} as {}, which does not follow from its own figures.",
                            quoted_cell(bands[at]), label.described()),
                *due < bands.size() ? bands[*due].text : "", last.excerpt(),
                Fault::wrong(label.name()));
        }
    }
    return *due < bands.size() ? shows_anywhere(last, bands[*due]) : nothing_wrong_in(shown);
}

Finding changes_by(const std::vector<Shown>& turns, const Label& label, const Labels& rivals,
                   const Amount& change) {
    const auto value_in = [&](const Shown& shown) -> std::optional<double> {
        const FigureList figures =
            figures_under(shown, owners_of(shown, label, rivals), Owner::own);
        // "Guess 2" and "6 letters" may stand beside what is left.
        const Figure* best = nullptr;
        for (const Figure* figure : figures) {
            const auto names_it = [&](const Figure* one) {
                return is_among(label.name(), one->beside);
            };
            if (!figure->is_limit && !figure->is_second_reading && !figure->is_share &&
                (best == nullptr || names_it(figure) || !names_it(best))) {
                best = figure;
            }
        }
        if (best == nullptr) {
            return std::nullopt;
        }
        return counts_losses(*best) && !label.found_in({"lives"}).empty() &&
                       !is_among("lives", best->beside)
                   ? -best->value
                   : best->value;
    };
    const Shown& last = turns.back();
    std::optional<double> before;
    for (auto turn = turns.rbegin() + 1; turn != turns.rend() && !before; ++turn) {
        before = value_in(*turn);
    }
    const std::optional<double> after = value_in(last);
    if (last.is_cut_short || (last.played->mishap && !after)) {
        return last.no("did not get far enough to be judged.", "", last.excerpt());
    }
    if (!before || (!after && change.value != 0)) {
        return last.ask("does not show " + label.described() + " both before and after.",
                        "Your teacher will read how it changes.", "", "");
    }
    const double seen = after.value_or(*before) - *before;
    if (change.match({.value = seen, .decimals = 6}) == Match::yes) {
        return last.played->yes();
    }
    return last.no(
        fmt::format(
            "changes {} by {}, where it should {}.", label.described(), format_number(seen),
            change.value == 0 ? "stay the same" : "change by " + format_number(change.value)),
        "", last.excerpt(), Fault::wrong(label.name()));
}

Finding shows_labelled(const Shown& shown, const Label& label, const Labels& rivals,
                       const Cell& cell, std::optional<std::size_t> known_line) {
    return cell.amount ? shows_number(shown, label, rivals, cell, known_line)
                       : shows_text(shown, label, rivals, cell.as_spelt_in(shown));
}

Finding shows_some_number(const Shown& shown, const Label& label, const Labels& rivals) {
    const std::vector<Owner> owners = owners_of(shown, label, rivals);
    if (!figures_under(shown, owners, Owner::shared).empty()) {
        return shown.played->yes();
    }
    for (std::size_t at = owners.size(); at-- > 0;) {
        const Figure& figure = shown.figures[at];
        // Of "You 2 - 1 Dealer", one number is not the rival's.
        const bool has_a_neighbour = at > 0 && shown.figures[at - 1].line == figure.line &&
                                     shown.is_news(shown.figures[at - 1]);
        if ((owners[at] == Owner::nobody || has_a_neighbour) && shown.is_news(figure) &&
            !(counts_turns(figure) && contains(shown.lines[figure.line].text, "?")) &&
            has_own_words(shown, figure.line) && !is_one_of_the_flagged(shown, figure.line)) {
            return offering_label(
                shown.ask("shows a number in words that the grader does not know.",
                          "Your teacher will say whether it is " + label.described() + ".", "",
                          shown.wording_of(figure.line)),
                label, shown.wording_of(figure.line));
        }
    }
    return shown.no("does not show " + label.described() + ".", "", shown.excerpt());
}

std::optional<std::string> value_under(const Shown& shown, const Label& label,
                                       const Labels& rivals) {
    static const RE2 after_colon(R"([:=]\s*(\S.*?)[.!]?$)");
    const std::vector<Owner> owners = owners_of(shown, label, rivals);
    const Figure* figure = answer_under(shown, label, owners);
    for (const Figure* other : figures_under(shown, owners, Owner::shared)) {
        figure =
            figure == nullptr && !other->is_second_reading && !other->is_limit ? other : figure;
    }
    if (figure != nullptr) {
        return (figure->value < 0 && !figure->is_money ? "-" : "") + figure->text;
    }
    std::optional<std::string> last;
    for (const Shown::Line& line : shown.lines) {
        if (std::string rest;
            !label.found_in(line.words).empty() && partial_match(line.text, after_colon, &rest)) {
            last = rest;
        }
    }
    return last;
}

Finding amounts_have_decimals(const Shown& shown, int decimals,
                              const std::set<const Figure*>& also) {
    bool any = false;
    for (const Figure& figure : shown.figures) {
        const Shown::Line& line = shown.lines[figure.line];
        if (!shown.is_news(figure) || figure.is_share ||
            !(figure.is_money || figure.decimals > 0 || also.contains(&figure))) {
            continue;
        }
        if (figure.decimals != decimals) {
            return shown.no(fmt::format("shows {}, which does not have {}.", figure.text,
                                        with_decimals(decimals)),
                            fmt::format("{:.{}f}", figure.value, decimals), line.text,
                            Fault::wrong("decimals"));
        }
        any = true;
    }
    return any ? shown.played->yes()
               : shown.no("shows no amount with " + with_decimals(decimals) + ".", "",
                          shown.excerpt());
}

Finding value_has_decimals(const Shown& shown, const Label& label, const Labels& rivals,
                           int decimals) {
    const std::vector<Owner> owners = owners_of(shown, label, rivals);
    const FigureList figures = figures_under(shown, owners, Owner::shared);
    if (std::ranges::any_of(figures, [&](const Figure* one) {
            return one->decimals == decimals && !one->is_second_reading && !one->is_limit;
        })) {
        return shown.played->yes();
    }
    if (figures.empty()) {
        return shows_some_number(shown, label, rivals);
    }
    return shown.no(
        fmt::format("does not show {} with {}.", label.described(), with_decimals(decimals)), "",
        shown.lines[figures.back()->line].text, Fault::wrong("decimals"));
}

}  // namespace grader::check::conversation
