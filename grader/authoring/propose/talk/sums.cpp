#include "grader/authoring/propose/talk/sums.hpp"

#include <fmt/core.h>

#include <cmath>

namespace grader::authoring::proposing {
namespace {

constexpr double noise = 1e-9;

double apply(const std::string& sign, double a, double b) {
    using Operation = double (*)(double, double);
    static const std::map<std::string, Operation> all{
        {"+", [](double x, double y) { return x + y; }},
        {"-", [](double x, double y) { return x - y; }},
        {"*", [](double x, double y) { return x * y; }},
        {"/", [](double x, double y) { return x / y; }},
        {"//", [](double x, double y) { return std::floor(x / y + noise); }},
        {"mod", [](double x, double y) { return x - y * std::floor(x / y + noise); }},
        {"**", [](double x, double y) { return std::pow(x, y); }},
        {"min", [](double x, double y) { return std::min(x, y); }},
        {"max", [](double x, double y) { return std::max(x, y); }},
        {"abs", [](double x, double) { return std::abs(x); }},
        {"floor", [](double x, double) { return std::floor(x + noise); }},
        {"ceil", [](double x, double) { return std::ceil(x - noise); }},
        {"round", [](double x, double) { return std::round(x); }}};
    if (all.contains(sign)) {
        return all.at(sign)(a, b);
    }
    const bool is_same = std::abs(a - b) < noise;
    const std::map<std::string_view, bool> tests{
        {"==", is_same},           {"!=", !is_same},         {"<", a < b && !is_same},
        {"<=", a < b || is_same},  {">", a > b && !is_same}, {">=", a > b || is_same},
        {"and", a != 0 && b != 0}, {"or", a != 0 || b != 0}, {"not", a == 0}};
    return !tests.contains(sign) ? NAN : tests.at(sign) ? 1 : 0;
}

const Input* input_at(const Talk& talk, const Term& term) {
    const auto found = std::ranges::find(talk.inputs, term.text, &Input::variable);
    return term.kind != "input" || found == talk.inputs.end() ? nullptr : &*found;
}

bool is_of_a_choice(const Talk& talk, const Term& test) {
    const Input* input =
        test.kind == "==" || test.kind == "!=" ? input_at(talk, *test.parts.front()) : nullptr;
    return input != nullptr && !input->choices.empty() && test.parts.back()->parts.empty();
}

/// How tightly a sign binds.
int rank_of(const std::string& sign) {
    const std::vector<Strings> ranks{{"if"},     {"or"},
                                     {"and"},    {"not", "==", "!=", "<", "<=", ">", ">="},
                                     {"+", "-"}, {"*", "/", "//", "mod"},
                                     {"**"}};
    return static_cast<int>(
        std::ranges::find_if(ranks, [&](const Strings& one) { return is_among(sign, one); }) -
        ranks.begin());
}

std::string text_of(const Talk& talk, const Term& term, int least_rank) {
    constexpr int tightest = 7;
    const auto part = [&](std::size_t at, int rank) {
        return text_of(talk, *term.parts[at], rank);
    };
    if (const Talk::Sum* sum = sum_at(talk, term)) {
        return sum->name;
    }
    if (term.kind == "named") {
        return part(0, least_rank);
    }
    if (const Input* input = input_at(talk, term)) {
        return input->name;
    }
    const int rank = rank_of(term.kind);
    std::string text = format_number(term.number);
    if (is_of_a_choice(talk, term)) {
        const auto [input, choice] = choice_in(talk, term);
        text = fmt::format("{} {} \"{}\"", input->name, term.kind,
                           choice == nullptr ? term.parts.back()->text : choice->name);
    } else if (term.kind == "if") {
        const std::string other = part(2, 0);
        text = part(1, 1) + " if " + part(0, 1) + (other == "0" ? "" : " else " + other);
    } else if (term.kind == "not") {
        text = "not " + part(0, tightest);
    } else if (rank < tightest) {
        text = part(0, rank) + " " + term.kind + " " + part(1, rank + 1);
    } else if (!term.parts.empty()) {
        Strings parts;
        while (parts.size() < term.parts.size()) {
            parts.push_back(part(parts.size(), 0));
        }
        text = term.kind + "(" + join(parts, ", ") + ")";
    }
    return rank < least_rank ? "(" + text + ")" : text;
}

/// Whether it always comes to what the scenes show as this value.
bool explains(const Talk& talk, const Term& term, const Value& value) {
    std::set<double> seen;
    for (const Scene& scene : talk.scenes) {
        const Sight* sight = scene.sight_of(value.name);
        if (sight == nullptr) {
            continue;
        }
        Typing typing(talk.inputs.size());
        for (const auto& [input, typed] : scene.typed) {
            typing[input] = typed;
        }
        const double slack = sight->decimals == 0 ? 0.5 : 1.01 * std::pow(10, -sight->decimals);
        if (!(std::abs(std::abs(value_of(talk, term, typing)) - std::abs(sight->number)) <=
              slack)) {
            return false;
        }
        seen.insert(sight->number);
    }
    return !seen.empty();
}

void note_parts(const Term& term, std::set<const Term*>& parts) {
    if (parts.insert(&term).second) {
        for (const Term::Pointer& part : term.parts) {
            note_parts(*part, parts);
        }
    }
}

}  // namespace

std::pair<const Input*, const Input::Choice*> choice_in(const Talk& talk, const Term& test) {
    if (!is_of_a_choice(talk, test)) {
        return {};
    }
    const Input* input = input_at(talk, *test.parts.front());
    const Term& wanted = *test.parts.back();
    const std::string word =
        wanted.kind == "text" ? lower(wanted.text) : format_number(wanted.number);
    const auto choice = std::ranges::find_if(input->choices, [&](const Input::Choice& one) {
        return lower(one.typed) == word || lower(one.name) == word ||
               (word.size() == 1 && lower(one.typed).starts_with(word));
    });
    return {input, choice == input->choices.end() ? nullptr : &*choice};
}

const Talk::Sum* sum_at(const Talk& talk, const Term& term) {
    const auto found = std::ranges::find_if(
        talk.sums, [&](const Talk::Sum& sum) { return sum.term.get() == &term; });
    return found == talk.sums.end() ? nullptr : &*found;
}

double value_of(const Talk& talk, const Term& term, const Typing& typing) {
    const auto typed = [&](const Input* input) {
        return typing[static_cast<std::size_t>(input - talk.inputs.data())];
    };
    const auto part = [&](std::size_t at) { return value_of(talk, *term.parts[at], typing); };
    if (const Input* input = input_at(talk, term)) {
        return input->choices.empty() ? parse_number(typed(input)).value_or(NAN) : NAN;
    }
    if (term.parts.empty()) {
        return term.kind == "number" ? term.number : NAN;
    }
    if (const auto [input, choice] = choice_in(talk, term); input != nullptr) {
        return (choice != nullptr && choice->typed == typed(input)) == (term.kind == "==") ? 1 : 0;
    }
    double value = part(0);
    if (term.kind == "named" || std::isnan(value)) {
        return value;
    }
    if (term.kind == "if") {
        return part(value != 0 ? 1 : 2);
    }
    for (std::size_t at = 1; at < term.parts.size(); ++at) {
        const double next = part(at);
        value = std::isnan(next) ? next : apply(term.kind, value, next);
    }
    return term.parts.size() == 1 ? apply(term.kind, value, 0) : value;
}

std::string formula_of(const Talk& talk, const Talk::Sum& sum) {
    const Term whole = *sum.term;  // A copy is no sum, and so is written out.
    return text_of(talk, whole, 0);
}

void fit_sums(Talk& talk, const Formulas& formulas) {
    constexpr std::size_t longest_formula = 300;
    if (!talk.pools.empty() || std::ranges::any_of(talk.inputs, [](const Input& input) {
            return input.repeats && !input.is_aside && input.kind == Input::Kind::number &&
                   input.sorts.size() > 1;
        })) {
        return;
    }
    for (std::size_t at = 0; at < std::min(talk.inputs.size(), formulas.inputs.size()); ++at) {
        if (!is_among(talk.inputs[at].variable, formulas.inputs)) {
            talk.inputs[at].variable = formulas.inputs[at];
        }
    }
    std::map<const Term*, std::string> shown;
    std::set<const Term*> used;
    for (const Value& value : talk.values) {
        const auto latest = [&](bool must_be_its_variable) {
            return std::find_if(formulas.results.rbegin(), formulas.results.rend(),
                                [&](const Term::Pointer& one) {
                                    return value.is_result && !shown.contains(one.get()) &&
                                           (!must_be_its_variable || one->text == value.variable) &&
                                           explains(talk, *one, value);
                                });
        };
        const auto own = latest(true);
        const auto term = own != formulas.results.rend() ? own : latest(false);
        if (term != formulas.results.rend()) {
            shown[term->get()] = value.name;
            note_parts(**term, used);
        }
    }
    for (auto term = formulas.results.begin(); term != formulas.results.end(); ++term) {
        const std::string& variable = (*term)->text;
        const std::string name = join(telling_words(variable), "_");
        // A test, and a value that its variable does not end with, are written out where used.
        const bool is_a_step =
            used.contains(term->get()) && name.size() > 2 && talk.value_called(name) == nullptr &&
            std::ranges::count(talk.inputs, name, &Input::name) == 0 &&
            (rank_of((*term)->parts.front()->kind) > 3 || (*term)->parts.front()->kind == "if") &&
            std::none_of(term + 1, formulas.results.end(),
                         [&](const Term::Pointer& later) { return later->text == variable; });
        if (shown.contains(term->get())) {
            const std::string& value = shown.at(term->get());
            talk.sums.push_back({talk.key_of(value), value, *term});
        } else if (is_a_step) {
            talk.sums.push_back({name, "", *term});
        }
    }
    if (std::ranges::any_of(talk.sums, [&](const Talk::Sum& sum) {
            return formula_of(talk, sum).size() > longest_formula;
        })) {
        talk.sums.clear();
    }
}

}  // namespace grader::authoring::proposing
