#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/conversation/judge/masks.hpp"
#include "grader/kinds/conversation/judge/reading.hpp"
#include "grader/kinds/conversation/judge/rows.hpp"
#include "grader/kinds/conversation/play.hpp"
#include "grader/kinds/facts/facts.hpp"

namespace grader::check::conversation {
namespace {

bool is_keyword(const yaml::Value& value, std::string_view word) {
    return value.is_text() && !value.is_quoted() && value.text() == word;
}

const File* file_named(const Played& played, const std::string& path) {
    const auto found = std::ranges::find(played.files, lower(path),
                                         [](const File& file) { return lower(file.path); });
    return found == played.files.end() ? nullptr : &*found;
}

/// How much of a conversation is read. Where nothing is given, all of it is, but for `sums`.
enum class Reach {
    round,
    given,  ///< From the first given value on. What has no label could be anything before that.
    sums,   ///< The round alone: a price list in the opening is no part of them.
};

/// Where a criterion's values are read: on the screen, or in a file.
struct Place {
    const Context* context = nullptr;
    Plan plan;
    std::string file;

    std::optional<Shown> in(const Played& played, Reach reach = Reach::round) const {
        const Focus focus = focus_of(played, plan);
        const File* saved = file_named(played, file);
        if (!file.empty() && saved == nullptr) {
            return std::nullopt;
        }
        const bool with_opening =
            played.exchanges.empty() || (!focus.is_given && reach != Reach::sums);
        const std::size_t from = reach == Reach::given ? focus.first_given : focus.round;
        Shown shown = saved != nullptr
                          ? Shown::in_file(played, plan.setup.files, *saved)
                          : Shown::on_screen(played, plan.setup.files, with_opening ? 0 : from + 1);
        shown.is_cut_short = focus.is_cut_short;
        return shown;
    }

    Finding not_saved(const Played& played) const {
        for (const File& other : played.files) {
            if (std::ranges::count(plan.setup.files, other) == 0 && !trim(other.content).empty() &&
                other.path.ends_with(file.substr(std::min(file.rfind('.'), file.size())))) {
                return played.cannot_tell(
                    {.message = fmt::format("your program left no `{}`. Your teacher will say "
                                            "whether another name will do.",
                                            file),
                     .seen = valid_utf8(other.path)});
            }
        }
        const Finding finding =
            played.no({"your program did not save `" + file + "`."}, Fault::absent(file))
                .named(file);
        return played.stopped() || played.mishap
                   ? finding
                   : finding.in_doubt(
                         "It had not ended and may save later, so your teacher will look.");
    }

    /// For each input, the last value that was typed, or that would have been.
    Formula::Known inputs_in(const Played& played) const {
        Formula::Known known;
        for (const Input& input : inputs_of(*context)) {
            const auto given = plan.steps.back().find(input.name);
            const Strings& values =
                given != plan.steps.back().end() ? given->second : input.usually;
            std::string value = values.empty() ? "" : values.back();
            for (const Exchange& exchange : played.exchanges) {
                value = exchange.input == input.name ? exchange.value : value;
            }
            known.texts[input.name] = fold_case(value);
            if (const auto number = parse_number(value)) {
                known.numbers[input.name] = *number;
            }
        }
        return known;
    }

    Workings workings(Answer& answer, const Shown& shown) const {
        return {quantities_of(*context), shown, code_of(answer), inputs_in(*shown.played)};
    }
};

/// A number in unknown words is the label's if it is the one that the reference gives it.
bool agrees(const Shown& shown, const std::optional<Shown>& model, const Label& label,
            const Labels& rivals) {
    const auto value = model ? value_under(*model, label, rivals) : std::nullopt;
    return value && shows_labelled(shown, label, rivals, Cell::of(*value)).is_yes();
}

/// The same, for a number that must have so many decimal places.
bool agrees_to(int places, const Shown& shown, const std::optional<Shown>& model,
               const Label& label, const Labels& rivals) {
    const auto value = model ? value_under(*model, label, rivals) : std::nullopt;
    const std::optional<Amount> amount = value ? Cell::of(*value).amount : std::nullopt;
    return amount && std::ranges::any_of(shown.figures, [&](const Figure& figure) {
               return shown.is_news(figure) && figure.decimals == places &&
                      amount->match(figure) == Match::yes;
           });
}

/// Reads the keys that stand together in one check.
class ValueReader {
public:
    ValueReader(Place place, std::optional<Tolerance> within)
        : place_(std::move(place)), context_(*place_.context), within_(within) {}

    Checks checks;

    void shows(const yaml::Value& value) {
        if (!value.is_map()) {
            for (const yaml::Value& item : value.items()) {
                if (item.is_map()) {
                    shows(item);
                } else if (is_keyword(item, "reference") || is_keyword(item, "any")) {
                    item.fault("say which value this is, as in `{total: " + item.text() + "}`");
                } else {
                    add([cell = read_cell(item)](
                            Answer&, const Shown& shown) { return shows_anywhere(shown, cell); },
                        Reach::given);
                }
            }
            return;
        }
        Labels rivals = labels();
        for (const yaml::Value& entry : value.entries()) {
            if (!index_of(entry.name())) {
                rivals.push_back(label_of(entry));
            }
        }
        std::vector<std::size_t> optional;
        for (const yaml::Value& entry : value.entries()) {
            const auto index = index_of(entry.name());
            if (index && quantities_of(context_)[*index].formula && is_keyword(entry, "any")) {
                optional.push_back(*index);
            } else {
                labelled(entry, rivals);
            }
        }
        if (!optional.empty()) {
            shows_what_it_gave(optional);
        }
    }

    void never(const yaml::Value& value) {
        for (const yaml::Value& item : value.items()) {
            if (!item.is_map()) {
                add([cell = read_cell(item)](
                        Answer&, const Shown& shown) { return never_shows(shown, cell); },
                    Reach::given);
                continue;
            }
            for (const yaml::Value& entry : item.entries()) {
                for (const yaml::Value& one : entry.items()) {
                    const auto cell =
                        is_keyword(one, "any") ? std::nullopt : std::optional(read_cell(one));
                    add([cell, label = label_of(entry), rivals = labels()](Answer&,
                                                                           const Shown& shown) {
                        return never_shows_labelled(shown, label, rivals, cell);
                    });
                }
            }
        }
    }

    void exactly(const yaml::Value& value) {
        for (const yaml::Value& item : value.items()) {
            add([text = read_cell(item).text](
                    Answer&, const Shown& shown) { return shows_exactly(shown, text); },
                Reach::given);
        }
    }

    void times(const yaml::Value& value) {
        for (const yaml::Value& entry : value.entries()) {
            if (entry.whole_number() < 0 || text::reduce(entry.name()).empty()) {
                entry.fault("give a word or a number, and how often it is shown, as in `{Ann: 1}`");
            }
            add([cell = Cell::of(entry.name(), within_, facts_of(context_).vocabulary),
                 count = entry.whole_number()](
                    Answer&, const Shown& shown) { return shows_times(shown, cell, count); },
                Reach::given);
        }
    }

    void changes(const yaml::Value& value) {
        if (!place_.file.empty()) {
            value.fault("`changes` reads the screen; take `in_file` away");
        }
        for (const yaml::Value& entry : value.entries()) {
            add([place = place_, label = label_of(entry), rivals = labels(),
                 change = Amount{entry.number(), within_}](Answer&, const Shown& shown) {
                const Played& played = *shown.played;
                const std::size_t last =
                    played.exchanges.empty() ? 0 : focus_of(played, place.plan).last_given + 1;
                std::vector<Shown> turns;
                for (std::size_t turn = 0; turn <= last; ++turn) {
                    turns.push_back(Shown::on_screen(played, {}, turn, turn));
                }
                turns.back().is_cut_short = shown.is_cut_short;
                return changes_by(turns, label, rivals, change);
            });
        }
    }

    void works_out(const yaml::Value& value) {
        std::vector<std::size_t> indexes;
        for (const yaml::Value& item : value.items()) {
            const auto index = index_of(item.text());
            if (index && !quantities_of(context_)[*index].bands.empty()) {
                band(*index);
            } else if (index && quantities_of(context_)[*index].formula) {
                indexes.push_back(*index);
            } else {
                item.fault("give `" + item.text() +
                           "` a formula, under `is` in the top-level `values`");
            }
        }
        if (indexes.empty() && !checks.empty()) {
            return;
        }
        add(
            [indexes, place = place_](Answer& answer, const Shown& shown) {
                const Workings workings = place.workings(answer, shown);
                Finding all = workings.works_out(indexes.front());
                std::ranges::for_each(indexes.begin() + 1, indexes.end(), [&](std::size_t index) {
                    all.add(workings.works_out(index));
                });
                return all;
            },
            Reach::sums);
    }

    void rows(const yaml::Value& value) {
        if (is_keyword(value, "reference")) {
            add([model = model_rows(value)](Answer&, const Shown& shown) {
                return shows_rows(shown, model());
            });
            return;
        }
        std::vector<Cells> all;
        const std::vector<yaml::Value> items = value.items();
        all.reserve(items.size());
        for (const yaml::Value& row : items) {
            all.push_back(read_cells(row));
        }
        if (items.size() > 1 && std::ranges::none_of(items, &yaml::Value::is_list)) {
            value.fault("put each row in brackets of its own, as in `[[Asha, 72], [Ben, 55]]`");
        }
        add([all](Answer&, const Shown& shown) { return shows_rows(shown, all); });
    }

    void in_order(const yaml::Value& value) {
        if (!is_keyword(value, "reference")) {
            add([items = read_cells(value)](Answer&, const Shown& shown) {
                return shows_in_order(shown, items);
            });
            return;
        }
        add([model = model_rows(value)](Answer&, const Shown& shown) {
            Cells items;
            std::ranges::transform(model(), std::back_inserter(items),
                                   [](auto& row) { return row.front(); });
            return shows_in_order(shown, items);
        });
    }

    void masked(const yaml::Value& value) {
        if (is_keyword(value, "reference")) {
            add([model = from_reference(value, "masked word", last_mask)](
                    Answer&, const Shown& shown) { return shows_mask(shown, model()); });
            return;
        }
        const std::string mask = plain_mask(value.text("_"));
        if (mask.empty()) {
            value.fault("write the word with `_` for each hidden letter, as in `ga__e_`");
        }
        add([mask](Answer&, const Shown& shown) { return shows_mask(shown, mask); });
    }

    void decimals(const yaml::Value& value) {
        const auto read_places = [](const yaml::Value& count) {
            const long places = count.whole_number();
            if (places < 0 || places > 12) {
                count.fault("give a number of decimal places from 0 to 12");
            }
            return static_cast<int>(places);
        };
        if (value.is_map()) {
            for (const yaml::Value& entry : value.entries()) {
                std::optional<ReferencePlay> model;
                if (!context_.references.empty()) {
                    model.emplace(context_, place_.plan, entry);
                }
                add([label = label_of(entry), rivals = labels(), places = read_places(entry), model,
                     place = place_](Answer&, const Shown& shown) {
                    const Finding finding = value_has_decimals(shown, label, rivals, places);
                    return !finding.is_yes() && !shown.played->mishap && model &&
                                   agrees_to(places, shown, place.in(model->get()), label, rivals)
                               ? shown.played->yes()
                               : finding;
                });
            }
            return;
        }
        add(
            [place = place_, places = read_places(value)](Answer& answer, const Shown& shown) {
                // C++ shows 19.0 as "19", which only its being a known amount gives away.
                const Workings workings = place.workings(answer, shown);
                std::set<const Figure*> amounts;
                for (std::size_t at = 0; at < workings.entries().size(); ++at) {
                    if (workings.is_fractional(at)) {
                        amounts.insert(workings.entries()[at].figure);
                    }
                }
                return amounts_have_decimals(shown, places, amounts);
            },
            Reach::sums);
    }

private:
    using Judge = std::function<Finding(Answer&, const Shown&)>;

    void add(Judge judge, Reach reach = Reach::round) {
        checks.push_back(
            check_from([place = place_, ask = std::move(judge), reach](Answer& answer) {
                const Played& played = play(answer, place.plan);
                std::optional<Shown> shown = place.in(played, reach);
                if (shown) {
                    shown->code = &code_of(answer);
                }
                return shown ? ask(answer, *shown) : place.not_saved(played);
            }));
    }

    Labels labels() const {
        Labels all;
        std::ranges::transform(quantities_of(context_), std::back_inserter(all), &Quantity::label);
        return all;
    }

    std::optional<std::size_t> index_of(const std::string& name) const {
        const Quantities& all = quantities_of(context_);
        const auto found = std::ranges::find(all, name, [](auto& one) { return one.label.name(); });
        return found == all.end() ? std::nullopt : std::optional<std::size_t>(found - all.begin());
    }

    Label label_of(const yaml::Value& entry) const {
        if (const auto index = index_of(entry.name())) {
            return quantities_of(context_)[*index].label;
        }
        if (entry.name() == "regex") {
            entry.fault(
                "this takes no pattern; give the text itself, or use `expect` in a `dialogue`");
        } else if (label_words(entry.name()).empty()) {
            entry.fault("a label needs a word, such as `total`");
        }
        return {entry.name(), {}, facts_of(context_).vocabulary};
    }

    Cell read_cell(const yaml::Value& value, std::optional<Tolerance> within = {}) const {
        const std::string text = value.text("0");
        if (text::reduce(text).empty()) {
            value.fault("there is nothing to look for here; give a word or a number");
        }
        return Cell::of(text, within_ ? within_ : within, facts_of(context_).vocabulary);
    }

    Cells read_cells(const yaml::Value& list) const {
        Cells cells;
        for (const yaml::Value& item : list.items()) {
            cells.push_back(read_cell(item));
        }
        if (cells.empty()) {
            list.fault("this list is empty; give the words or numbers to look for");
        }
        return cells;
    }

    /// What `find` makes of the reference's output, when that is first wanted.
    std::function<std::string()> from_reference(
        const yaml::Value& where, const std::string& what,
        std::function<std::optional<std::string>(const Shown&)> find) const {
        return [model = ReferencePlay(context_, place_.plan, where), place = place_, what,
                read = std::move(find)] {
            const std::optional<Shown> shown = place.in(model.get());
            const auto found = shown ? read(*shown) : std::nullopt;
            if (!found) {
                throw GraderFault(
                    "the reference shows no " + what +
                    " in this conversation; write what is wanted in place of `reference`");
            }
            return *found;
        };
    }

    std::function<std::vector<Cells>()> model_rows(const yaml::Value& where) const {
        const auto table = from_reference(where, "rows of data", [](const Shown& shown) {
            std::string text;
            for (const Strings& row : data_rows(shown)) {
                text += join(row, "\t") + "\n";
            }
            return text.empty() ? std::nullopt : std::optional(text);
        });
        return [table, within = within_] {
            std::vector<Cells> all;
            for (const std::string& line : lines_of(table())) {
                std::ranges::transform(
                    split(line, '\t'), std::back_inserter(all.emplace_back()),
                    [&](const std::string& text) { return Cell::of(text, within); });
            }
            return all;
        };
    }

    /// The word that the program's own figures call for is shown, and none of the others.
    void band(std::size_t index) {
        const Quantity& quantity = quantities_of(context_)[index];
        Cells words;
        for (const auto& one : quantity.bands) {
            words.push_back(Cell::of(one.first, {}, facts_of(context_).vocabulary));
        }
        add(
            [index, words, place = place_, label = quantity.label](Answer& answer,
                                                                   const Shown& shown) {
                return shows_band(shown, label, words,
                                  place.workings(answer, shown).band_of(index));
            },
            Reach::sums);
    }

    /// `LABEL: X` or `LABEL: [X, Y]`
    void labelled(const yaml::Value& entry, const Labels& rivals) {
        const Label label = label_of(entry);
        const auto index = index_of(entry.name());
        const Quantity* quantity = index ? &quantities_of(context_)[*index] : nullptr;
        const auto within = within_ || quantity == nullptr ? within_ : quantity->within;
        std::vector<std::function<Cell()>> wanted;
        bool wants_any = false;
        for (const yaml::Value& item : entry.items()) {
            if (is_keyword(item, "any")) {
                wants_any = true;
            } else if (is_keyword(item, "reference")) {
                const auto model = from_reference(item, "`" + entry.name() + "`",
                                                  [label, rivals](const Shown& shown) {
                                                      return value_under(shown, label, rivals);
                                                  });
                wanted.emplace_back([model, within] { return Cell::of(model(), within); });
            } else {
                wanted.emplace_back([cell = read_cell(item, within)] { return cell; });
            }
        }
        if (wanted.empty() && !wants_any) {
            entry.fault("give the value that is wanted, `reference` or `any`");
        }
        const bool is_worked_out = quantity != nullptr && quantity->formula;
        std::optional<ReferencePlay> model;
        if (wants_any && !is_worked_out && !context_.references.empty()) {
            model.emplace(context_, place_.plan, entry);
        }
        add(
            [=, place = place_](Answer& answer, const Shown& shown) {
                Finding all = shown.played->yes();
                std::optional<std::size_t> line;
                if (wants_any && is_worked_out) {
                    const Workings workings = place.workings(answer, shown);
                    all = workings.shows(*index).value_or(
                        shown.no("does not show " + label.described() + ".", "", shown.excerpt()));
                    if (const Figure* figure = workings.entries()[*index].figure) {
                        line = figure->line;
                    }
                } else if (wants_any) {
                    all = shows_some_number(shown, label, rivals);
                    if (all.is_unsure() && model &&
                        agrees(shown, place.in(model->get()), label, rivals)) {
                        all = shown.played->yes();
                    }
                }
                for (const auto& cell : wanted) {
                    const Finding part = shows_labelled(shown, label, rivals, cell(), line);
                    all = all.is_no() || (all.is_unsure() && !part.is_no()) ? all : part;
                }
                return all;
            },
            is_worked_out ? Reach::sums : Reach::round);
    }

    /// Those that the program's own sums make nothing need not be shown, but one of them must.
    void shows_what_it_gave(const std::vector<std::size_t>& indexes) {
        add(
            [indexes, place = place_](Answer& answer, const Shown& shown) {
                const Workings workings = place.workings(answer, shown);
                std::optional<Finding> all;
                for (const std::size_t index : indexes) {
                    if (const auto part = workings.shows(index); part && all) {
                        all->add(*part);
                    } else if (part) {
                        all = part;
                    }
                }
                const Label& first = quantities_of(*place.context)[indexes.front()].label;
                return all.value_or(
                    shown.no("does not show " + first.described() + ".", "", shown.excerpt()));
            },
            Reach::sums);
    }

    Place place_;
    const Context& context_;
    std::optional<Tolerance> within_;
};

}  // namespace

Checks read_value_checks(yaml::Fields& fields, const Scope& scope, Plan plan) {
    const yaml::Value file = fields.optional("in_file");
    const yaml::Value within = fields.optional("within");
    const std::string path = file.text();
    if (file) {
        require_inner_path(path, file);
        plan.collect = {path};
        if (const std::size_t dot = path.rfind('.'); dot != std::string::npos) {
            plan.collect.push_back("*" + path.substr(dot));
        }
    }
    ValueReader reader({&scope.context, std::move(plan), path}, Tolerance::read(within));
    using Read = void (ValueReader::*)(const yaml::Value&);
    static const std::vector<std::pair<std::string, Read>> keys{
        {"works_out", &ValueReader::works_out}, {"shows", &ValueReader::shows},
        {"rows", &ValueReader::rows},           {"in_order", &ValueReader::in_order},
        {"masked", &ValueReader::masked},       {"decimals", &ValueReader::decimals},
        {"changes", &ValueReader::changes},     {"never_shows", &ValueReader::never},
        {"exactly", &ValueReader::exactly},     {"times", &ValueReader::times}};
    for (const auto& [key, read] : keys) {
        const yaml::Value value = fields.optional(key);
        if (value && (value.is_map() ? value.entries().empty() : value.items().empty())) {
            value.fault("`" + key + "` is empty; say what to look for");
        } else if (value) {
            (reader.*read)(value);
        }
    }
    for (const yaml::Value& idle : {file, within}) {
        if (idle && reader.checks.empty()) {
            idle.fault("`" + idle.name() + "` goes with `shows`, `rows` or `in_order`; add one");
        }
    }
    return std::move(reader.checks);
}

}  // namespace grader::check::conversation
