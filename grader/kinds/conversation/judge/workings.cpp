#include "grader/kinds/conversation/judge/workings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/text/tokens.hpp"

namespace grader::check::conversation {
namespace {

// What each step of an account costs. To leave a value out, or to call it wrong, pays only where
// that explains a later figure; and a figure under the value's own label is seldom something else.
constexpr int cost_of_hidden = 3;
constexpr int cost_of_unlabelled = 4;
constexpr int cost_of_left_out = 5;
constexpr int cost_of_wrong = 7;
constexpr int cost_of_passing_over = 8;
constexpr int most_accounts_tried = 5000;
constexpr std::size_t most_options = 8;

bool is_alike(double one, double other) {
    return text::near_enough(one, other, 1e-9);
}

std::string rounded(double value) {
    return format_number(std::round(value * 1000) / 1000);
}

}  // namespace

Workings::Workings(const Quantities& quantities, const Shown& shown, const Contents& code,
                   Formula::Known inputs)
    : quantities_(quantities), shown_(shown), code_(code), inputs_(std::move(inputs)) {
    Labels labels;
    std::ranges::transform(quantities, std::back_inserter(labels), &Quantity::label);
    for (const Label& label : labels) {
        owners_.push_back(owners_of(shown, label, labels));
    }
    std::vector<Entry> so_far;
    Formula::Known known = inputs_;
    search(so_far, known, 0);
}

void Workings::search(std::vector<Entry>& so_far, Formula::Known& known, int cost) {
    if (!best_.empty() && (cost >= least_cost_ || ++tries_ > most_accounts_tried)) {
        return;
    }
    if (so_far.size() == quantities_.size()) {
        best_ = so_far;
        least_cost_ = cost;
        return;
    }
    const Quantity& quantity = quantities_[so_far.size()];
    for (const Option& option :
         options(so_far, quantity.formula ? (*quantity.formula)(known) : NAN)) {
        known.numbers[quantity.label.name()] = option.entry.used;
        so_far.push_back(option.entry);
        search(so_far, known, cost + option.cost);
        so_far.pop_back();
    }
}

bool Workings::is_right(std::size_t index, double due, const Figure& figure) const {
    const Quantity& quantity = quantities_[index];
    const bool is_taken_off = std::ranges::any_of(quantities_, [&](const Quantity& later) {
        return later.formula && later.formula->subtracted.contains(quantity.label.name());
    });
    return Amount{due, quantity.within}.match(figure) == Match::yes ||
           (is_taken_off && Amount{-due, quantity.within}.match(figure) == Match::yes);
}

bool Workings::is_constant(const Figure& figure) const {
    return figure.is_share || std::ranges::any_of(quantities_, [&](const Quantity& one) {
               return one.formula && one.formula->constants.contains(std::abs(figure.value));
           });
}

std::vector<Workings::Option> Workings::options(const std::vector<Entry>& earlier,
                                                double due) const {
    const std::size_t index = earlier.size();
    const bool is_free = !quantities_[index].formula;
    const Figure* labelled = nullptr;
    const Figure* loose = nullptr;
    const Figure* contrary = nullptr;
    std::vector<Option> wrong;
    std::vector<Option> unlabelled;
    for (std::size_t at = 0; at < shown_.figures.size(); ++at) {
        const Figure& figure = shown_.figures[at];
        const Owner owner = owners_[index][at];
        const bool is_taken = std::ranges::count(earlier, &figure, &Entry::figure) > 0;
        if (owner == Owner::rival || figure.is_limit ||
            (figure.is_share && !quantities_[index].label.is_a_share())) {
            continue;
        }
        if (is_right(index, due, figure)) {
            if (owner != Owner::nobody) {
                labelled = &figure;
            } else if (shown_.is_telling(figure) && !(is_taken && contrary != nullptr)) {
                loose = &figure;
            }
        } else if ((shown_.is_news(figure) || (is_free && shown_.is_echo(figure))) && !is_taken &&
                   (is_free || !std::isnan(due)) &&
                   (owner != Owner::nobody || (shown_.is_telling(figure) && !is_free))) {
            const bool is_plain =
                owner == Owner::own && (is_free || figure.is_share || !is_constant(figure));
            contrary = is_plain ? &figure : contrary;
            const double used = due >= 0 ? std::abs(figure.value) : figure.value;
            // Of equal accounts the first is kept, so the likeliest figure goes first.
            wrong.insert(is_plain ? wrong.begin() : wrong.end(),
                         {{is_free ? State::seen : State::wrong, due, used, &figure},
                          is_free ? 0 : cost_of_wrong});
        } else if (is_free && shown_.is_news(figure) && !is_taken &&
                   shown_.lines[figure.line].turn == shown_.lines.back().turn) {
            unlabelled.push_back({{State::seen, due, figure.value, &figure}, cost_of_unlabelled});
        }
    }
    // A figure in words of the pupil's own gives way to a later one that has the label.
    if (const Figure* right = labelled != nullptr ? labelled : loose;
        right != nullptr && (right == labelled || contrary < right ||
                             std::ranges::count(earlier, right, &Entry::figure) == 0)) {
        const Entry exact{State::seen, due, due, right};
        const Entry as_shown{State::seen, due, std::copysign(right->value, due), right};
        return is_alike(as_shown.used, due) ? std::vector<Option>{{exact}}
                                            : std::vector<Option>{{exact}, {as_shown}};
    }
    const int cost = contrary != nullptr ? cost_of_passing_over : cost_of_hidden;
    std::vector<Option> all{{{State::hidden, due, due}, cost}};
    if (contrary == nullptr && due != 0 && !std::isnan(due)) {
        all.push_back({{State::left_out, due, 0}, cost_of_left_out});
    }
    wrong.insert(wrong.end(), unlabelled.begin(), unlabelled.end());
    wrong.resize(std::min(wrong.size(), most_options));
    all.insert(all.end(), wrong.begin(), wrong.end());
    std::ranges::stable_sort(all, {}, &Option::cost);
    return all;
}

std::vector<std::size_t> Workings::resting_on(std::size_t index,
                                              const std::vector<Entry>& entries) const {
    Formula::Known known = inputs_;
    std::vector<std::size_t> later;
    for (std::size_t at = 0; at < entries.size(); ++at) {
        const Entry& entry = entries[at];
        // A small change would be lost where a later value is rounded.
        double used = entry.used + (at == index ? 1 + std::abs(entry.used) : 0);
        if (const auto& formula = quantities_[at].formula; at > index && formula) {
            const double due = (*formula)(known);
            if (!std::isnan(due) && !is_alike(due, entry.due)) {
                later.push_back(at);
                used = entry.state == State::hidden ? due : used;
            }
        }
        known.numbers[quantities_[at].label.name()] = used;
    }
    return later;
}

/// A program may reach the right result by another road, such as taking an offer off each price.
bool Workings::is_proved_by_the_result(std::size_t index) const {
    Formula::Known known = inputs_;
    std::vector<Entry> model;
    for (const Quantity& quantity : quantities_) {
        const double due = quantity.formula ? (*quantity.formula)(known) : best_[model.size()].used;
        known.numbers[quantity.label.name()] = due;
        model.push_back({State::hidden, due, due});
    }
    const std::vector<std::size_t> later = resting_on(index, model);
    const std::size_t last = later.empty() ? index : later.back();
    return best_[last].figure != nullptr && is_right(last, model[last].due, *best_[last].figure);
}

bool Workings::is_written(std::size_t index) const {
    const auto& formula = quantities_[index].formula;
    if (quantities_[index].divides && !code_.empty() && !code_.multiplies) {
        return false;
    }
    if (!formula || formula->constants.empty() || code_.empty()) {
        return true;
    }
    // 10% may be written 0.1, 10, 0.9, 90 or 1.1, and 9.50 as 950 pence.
    return std::ranges::any_of(formula->constants, [&](double one) {
        return std::ranges::any_of(code_.numbers, [&](double number) {
            const std::vector<double> forms{one,     one * 100,       one / 100, 1 / one,
                                            1 - one, 100 - one * 100, 1 + one,   100 + one * 100};
            return std::ranges::any_of(forms, [&](double form) { return is_alike(number, form); });
        });
    });
}

std::optional<std::size_t> Workings::band_of(std::size_t index) const {
    Formula::Known known = inputs_;
    for (std::size_t at = 0; at < index; ++at) {
        known.numbers[quantities_[at].label.name()] = best_[at].used;
    }
    std::size_t band = 0;
    for (const auto& [word, test] : quantities_[index].bands) {
        if (const double holds = test(known); holds != 0) {
            return std::isnan(holds) ? std::nullopt : std::optional(band);
        }
        ++band;
    }
    return band;
}

bool Workings::is_fractional(std::size_t index) const {
    for (std::size_t at = 0; at <= index; ++at) {
        const auto& formula = quantities_[at].formula;
        if (formula && (at == index || std::ranges::count(resting_on(at, best_), index) > 0) &&
            std::ranges::any_of(formula->constants,
                                [](double one) { return one != std::floor(one); })) {
            return true;
        }
    }
    return false;
}

const Figure* Workings::unexplained() const {
    const Figure* last = nullptr;
    for (const Figure& figure : shown_.figures) {
        if (shown_.is_news(figure) && shown_.is_telling(figure) && !is_constant(figure) &&
            std::ranges::none_of(best_, [&](const Entry& entry) {
                return entry.figure != nullptr && entry.figure->value == figure.value;
            })) {
            last = &figure;
        }
    }
    return last;
}

Finding Workings::mistake_in(std::size_t index) const {
    const Entry& entry = best_[index];
    const Label& label = quantities_[index].label;
    const Fault fault =
        is_written(index) ? Fault::wrong(label.name()) : Fault::absent(label.name());
    const std::string due = rounded(entry.due);
    if (entry.figure == nullptr) {
        return shown_.no(fmt::format("left out {}, which should be {}.", label.described(), due),
                         due, shown_.excerpt(), fault);
    }
    const std::string message = fmt::format("shows {} for {}, which should be {}.",
                                            entry.figure->text, label.described(), due);
    const std::string& line = shown_.lines[entry.figure->line].text;
    return Amount{entry.due, quantities_[index].within}.match(*entry.figure) == Match::nearly
               ? shown_.ask(message, "Your teacher will say whether that is near enough.", due,
                            line)
               : shown_.no(message, due, line, fault);
}

Finding Workings::not_seen(std::size_t index) const {
    const Label& label = quantities_[index].label;
    const std::string due = std::isnan(best_[index].due) ? "" : rounded(best_[index].due);
    const std::string message = fmt::format("does not show {}{}, or anything that follows from it.",
                                            label.described(), due.empty() ? "" : ", " + due);
    if (!is_written(index) || (shown_.played->exchanges.empty() && !inputs_.numbers.empty()) ||
        shown_.is_cut_short) {
        return shown_.no(message, due, shown_.excerpt(), Fault::absent(label.name()));
    }
    if (!due.empty() && (unexplained() != nullptr || shown_.played->mishap)) {
        return shown_.no(message, due, shown_.excerpt(), Fault::wrong("the result"));
    }
    return shown_.ask(message, "Your teacher will read how it is worked out.", due, "");
}

Finding Workings::works_out(std::size_t index) const {
    const Entry& entry = best_[index];
    if (entry.state == State::seen || is_proved_by_the_result(index)) {
        return shown_.played->yes(rounded(entry.used));
    }
    if (entry.state != State::hidden) {
        return mistake_in(index);
    }
    const std::vector<std::size_t> later = resting_on(index, best_);
    const auto first = [&](State state) {
        return std::ranges::find(later, state, [&](std::size_t at) { return best_[at].state; });
    };
    if (first(State::seen) != later.end()) {
        return shown_.played->yes();
    }
    if (first(State::wrong) == later.end()) {
        return not_seen(index);
    }
    Finding finding = mistake_in(*first(State::wrong));
    if (finding.is_no() && entry.due != 0 && !is_written(index)) {
        finding.faults.push_back(Fault::absent(quantities_[index].label.name()));
    }
    return finding;
}

std::optional<Finding> Workings::shows(std::size_t index) const {
    const Entry& entry = best_[index];
    const std::string what = quantities_[index].label.described();
    if (entry.figure != nullptr) {
        const Shown::Line& line = shown_.lines[entry.figure->line];
        return line.words.empty() && entry.figure->above.empty()
                   ? shown_.no("shows " + what + " with nothing to say what it is.", "", line.text)
                   : shown_.played->yes();
    }
    for (std::size_t at = 0; at < shown_.figures.size(); ++at) {
        const Figure& figure = shown_.figures[at];
        if (owners_[index][at] == Owner::own && shown_.is_news(figure) && !is_constant(figure)) {
            return shown_.played->yes();
        }
    }
    if (entry.used == 0 && (entry.due == 0 || !is_proved_by_the_result(index))) {
        return std::nullopt;
    }
    if (const Figure* figure = unexplained()) {
        return shown_.ask("shows a number that the grader cannot place.",
                          "Your teacher will say whether it is " + what + ".", "",
                          shown_.wording_of(figure->line));
    }
    return shown_.no("does not show " + what + ".", "", shown_.excerpt());
}

}  // namespace grader::check::conversation
