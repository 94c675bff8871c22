#include "grader/authoring/propose/talk/scenes.hpp"

#include <cmath>

#include "grader/authoring/propose/talk/inputs.hpp"
#include "grader/kinds/conversation/judge/figures.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

Strings label_words_in(const std::string& text, const Strings& echoes) {
    Strings words;
    for (const std::string& word : split(text::wording_of(text), ' ')) {
        if (word.size() > 1 && !is_among(word, echoes) && !text::is_listed(word, "unit_words") &&
            !text::is_listed(word, "idle_words")) {
            words.push_back(word);
        }
    }
    return words;
}

/// "Total to pay: 5" is `total_pay`, and "You got it in 3 guesses" is `guesses`.
std::string label_of(const check::conversation::Figure& figure, const std::string& line,
                     const Strings& echoes) {
    constexpr const char* digits = "0123456789";
    const std::string left = line.substr(0, figure.place);
    const std::size_t start = left.find_last_of(std::string(digits) + ".!?,|(");
    const std::string lead = left.substr(start == std::string::npos ? 0 : start + 1);
    const std::string rest =
        line.substr(std::min(line.find_first_not_of("0123456789.,-", figure.place), line.size()));
    Strings before = label_words_in(lead, echoes);
    const Strings after =
        label_words_in(rest.substr(0, rest.find_first_of(std::string(digits) + ".!?,|:(")), echoes);
    const bool is_headed =
        !before.empty() && (contains(lead, ":") || contains(lead, "=") || contains(lead, "  "));
    if (!is_headed && !after.empty() &&
        (before.empty() || rest.find_first_of(digits) == std::string::npos)) {
        return after.front();
    }
    if (before.empty() && figure.is_share) {
        return "percentage";
    }
    if (before.empty()) {
        // "3 x Adult  28.50", and "You 2 - 1 Computer".
        before =
            label_words_in(join(figure.beside.empty() ? figure.above : figure.beside, " "), echoes);
        before = before.empty() && text::holds_one_of(lead, "reader") ? Strings{"player"} : before;
    }
    before.erase(before.begin(), before.end() - std::min<long>(std::ssize(before), 2));
    return join(before, "_");
}

/// The numbers on its lines, each named by the words beside it.
std::vector<Sight> sights_in(const Talk& talk, const Scene& scene) {
    const Strings& lines = scene.lines;
    Strings typed;
    for (const auto& [input, value] : scene.typed) {
        if (talk.inputs[input].choices.empty()) {
            typed.push_back(value);
        }
    }
    const Strings echoes =
        split(text::wording_of(join(typed, " ") + " " + join(scene.chance, " ")), ' ');
    std::vector<Sight> sights;
    for (const auto& figure : check::conversation::read_figures(lines)) {
        if (figure.is_second_reading || figure.is_limit) {
            continue;
        }
        const std::string& line = lines[figure.line];
        std::string label = label_of(figure, line, echoes);
        label = label.empty() ? label_of(figure, line, {}) : label;
        const std::string number = format_number(figure.value);
        std::set<std::size_t> echoed;
        for (std::size_t at = 0; at < typed.size() && !figure.is_money; ++at) {
            // Counted from the first and from the last.
            if (typed[at] == number) {
                echoed.insert({at, std::string::npos - (typed.size() - at)});
            }
        }
        // An amount with a minus before its currency is a saving, which others show without one.
        const double value = figure.is_money ? std::abs(figure.value) : figure.value;
        sights.push_back({label, label, (value < 0 ? "-" : "") + replace_all(figure.text, ",", ""),
                          value, figure.decimals, figure.line, figure.place,
                          label_words_in(join(figure.beside, " "), {}), echoed,
                          is_among(number, scene.chance)});
    }
    return sights;
}

/// The variable that a number is printed from, if that can be told.
std::string variable_of(const Code& code, const Scene& scene, const Sight& sight) {
    const Terms words = terms_of(text::wording_of(scene.lines[sight.line]));
    const auto is_beside = [&](const Sight& other) { return other.line == sight.line; };
    const auto fits = [&](const auto& one) {
        return std::ranges::includes(one.first, words) &&
               std::ranges::count_if(scene.sights, is_beside) == std::ssize(one.second);
    };
    const auto printed = std::ranges::min_element(
        code.printed, {}, [&](const auto& one) { return std::pair(!fits(one), one.first.size()); });
    const auto place =
        static_cast<std::size_t>(std::count_if(scene.sights.data(), &sight, is_beside));
    return printed != code.printed.end() && fits(*printed) && !words.empty()
               ? printed->second[place]
               : "";
}

}  // namespace

Strings Stop::said() const {
    const std::size_t end = std::min(question.menu_begin, question.request_begin);
    Strings lines = lines_of(text.substr(0, end));
    std::erase_if(lines, [](const std::string& line) { return trim(line).empty(); });
    return lines;
}

std::string Input::value_of(const std::string& typed) const {
    const auto choice = std::ranges::find(choices, typed, &Choice::typed);
    return choice == choices.end() ? typed : choice->name;
}

bool Input::takes(double number) const {
    if (kind != Kind::number || good.empty()) {
        return false;
    }
    const bool has_top = std::ranges::any_of(
        bad, [&](const std::string& one) { return parse_number(one) > parse_number(good.back()); });
    return edges.size() > 2 ? is_among(format_number(number), edges)
                            : number >= parse_number(good.front()) &&
                                  (!has_top || number <= parse_number(good.back()));
}

const Sight* Scene::sight_of(const std::string& value) const {
    const Sight* found = nullptr;
    for (const Sight& sight : sights) {
        found = sight.value == value ? &sight : found;
    }
    return found;
}

bool Scene::says(const std::string& wording) const {
    return std::ranges::count(lines, wording, text::wording_of) > 0;
}

bool Talk::starts_round(const std::vector<std::size_t>& asked, std::size_t at) const {
    const auto leader =
        std::ranges::find_if(asked, [&](std::size_t input) { return inputs[input].repeats; });
    return at < asked.size() && leader != asked.end() && asked[at] == *leader;
}

const Value* Talk::value_called(const std::string& name) const {
    const auto found = std::ranges::find(values, name, &Value::name);
    return found == values.end() ? nullptr : &*found;
}

std::string Talk::key_of(const std::string& value) const {
    return value + (std::ranges::count(inputs, value, &Input::name) > 0 ? "_shown" : "");
}

Scene opening_of(const Talk& talk, const Run& run) {
    Scene opening{.chance = run.chance, .lines = lines_of(run.stops.front().text)};
    opening.sights = sights_in(talk, opening);
    return opening;
}

Scene scene_of(const Talk& talk, const Code& code, const Run& run, std::size_t turns) {
    const std::vector<std::size_t> asked = inputs_asked(talk, code, run);
    Scene scene{.chance = run.chance, .is_over = run.is_over() && turns == run.typed.size()};
    std::size_t first = 0;
    for (std::size_t at = 0; at < std::min(turns, asked.size()); ++at) {
        scene.typed.emplace_back(asked[at], run.typed[at]);
        const bool starts_again = at > 0 && talk.inputs[asked[at - 1]].is_aside;
        first = at == 0 || starts_again || talk.starts_round(asked, at) ? at + 1 : first;
    }
    for (std::size_t at = 0; at <= turns; ++at) {
        const Stop& stop = run.stops[at];
        scene.all_taken.insert(stop.taken.begin(), stop.taken.end());
        if (at >= first) {
            scene.taken.insert(stop.taken.begin(), stop.taken.end());
            append(scene.lines, stop.said());
        }
    }
    scene.sights = sights_in(talk, scene);
    return scene;
}

void add_scenes(Talk& talk, const Code& code, const Run& run, const Strings& spare) {
    // Beyond this, the draws are no longer the chosen ones.
    constexpr std::size_t most_draws = 400;
    const std::vector<std::size_t> asked = inputs_asked(talk, code, run);
    if (std::ranges::count(talk.openings, run.chance, &Scene::chance) == 0 && !asked.empty()) {
        talk.openings.push_back(opening_of(talk, run));
    }
    std::optional<std::size_t> before;
    for (std::size_t turns = 0; turns <= std::min(run.typed.size(), asked.size()); ++turns) {
        const bool is_last = turns == run.typed.size();
        if ((turns > 0 && was_refused(talk, code, run, turns - 1)) ||
            (is_last && run.ending == Run::Ending::crashed) ||
            run.stops[turns].draws > most_draws) {
            return;
        }
        if (!(is_last && run.is_over()) && (turns == 0 || !talk.starts_round(asked, turns))) {
            continue;
        }
        Scene scene = scene_of(talk, code, run, turns);
        if (scene.lines.empty() && !scene.is_over && !talk.inputs[asked[turns]].is_menu) {
            continue;
        }
        scene.before = before;
        scene.spare = is_last ? spare : Strings{};
        const auto known = std::ranges::find_if(talk.scenes, [&](const Scene& other) {
            return other.typed == scene.typed && other.chance == scene.chance;
        });
        before = static_cast<std::size_t>(known - talk.scenes.begin());
        if (known == talk.scenes.end()) {
            talk.scenes.push_back(std::move(scene));
        } else if (known->spare.empty()) {
            known->spare = scene.spare;
        }
    }
}

void name_values(Talk& talk, const Code& code) {
    struct Seen {
        std::set<double> numbers;
        std::set<std::size_t> echoes;  ///< The typed lines that it always equals.
        bool is_draw = true;
    };
    std::map<std::string, Seen> seen;
    std::map<std::string, std::string> variables;  // By label.
    talk.values.clear();
    for (std::vector<Scene>* scenes : {&talk.scenes, &talk.openings}) {
        for (Scene& scene : *scenes) {
            for (Sight& sight : scene.sights) {
                if (!variables.contains(sight.label)) {
                    variables[sight.label] = variable_of(code, scene, sight);
                }
                // "You finished with 12 counters" shows what "You have 10 counters" does.
                const Strings words = telling_words(variables[sight.label]);
                const bool is_said =
                    words.size() == 1 &&
                    std::ranges::count(sight.words, stem(words.front()), stem) > 0 &&
                    (!contains(sight.label, "_") ||
                     is_among(words.front(), split(sight.label, '_')));
                const bool is_free = std::ranges::count_if(scene.sights, [&](const Sight& other) {
                                         return is_said && other.line != sight.line &&
                                                other.label != sight.label &&
                                                other.number != sight.number &&
                                                stem(other.label) == stem(words.front());
                                     }) == 0;
                const bool is_a_score = words.size() == 1 && !talk.pools.empty() &&
                                        !contains(sight.label, "_") &&
                                        code.carried.contains(variables[sight.label]) &&
                                        std::ranges::any_of(code.printed, [&](const auto& one) {
                                            return one.first.contains(stem(words.front()));
                                        });
                sight.value = (is_said && is_free) || is_a_score ? words.front() : sight.label;
            }
        }
    }
    for (const Scene& scene : talk.scenes) {
        for (const Sight& sight : scene.sights) {
            if (sight.value.empty() || &sight != scene.sight_of(sight.value)) {
                continue;
            }
            const auto [entry, is_new] =
                seen.try_emplace(sight.value, Seen{.echoes = sight.echoes});
            entry->second.numbers.insert(sight.number);
            entry->second.is_draw = entry->second.is_draw && sight.is_draw;
            std::erase_if(entry->second.echoes,
                          [&](std::size_t at) { return !sight.echoes.contains(at); });
            if (is_new) {
                talk.values.push_back({sight.value,
                                       terms_of(sight.value + " " + join(sight.words, " ")),
                                       variables[sight.label],
                                       {},
                                       split(sight.value, '_')});
            }
            Value& value = *std::ranges::find(talk.values, sight.value, &Value::name);
            value.variable = value.variable.empty() ? variables[sight.label] : value.variable;
            for (const std::string& word : split(sight.label, '_')) {
                if (std::ranges::count(value.labels, stem(word), stem) == 0 &&
                    contains(sight.label, "_")) {
                    value.labels.push_back(word);
                }
            }
        }
    }
    for (Value& value : talk.values) {
        const Seen& own = seen[value.name];
        value.is_result = own.echoes.empty() && !own.is_draw &&
                          (own.numbers.size() > 1 || talk.scenes.size() == 1);
        value.variable = value.variable.empty() && code.carried.contains(value.name)
                             ? value.name
                             : value.variable;
        value.is_carried = code.carried.contains(value.variable);
        for (Strings next{value.variable}; !next.empty();) {
            const auto found = code.feeds.find(next.back());
            next.pop_back();
            for (const std::string& source :
                 found == code.feeds.end() ? std::set<std::string>{} : found->second) {
                if (source != value.variable && value.sources.insert(source).second) {
                    next.push_back(source);
                }
            }
        }
    }
}

double distance(const Scene& one, const Scene& other) {
    const auto apart = [](const std::string& first, const std::string& second) {
        const auto from = parse_number(first);
        const auto to = parse_number(second);
        return first == second ? 0 : from && to && std::abs(*from - *to) <= 1 ? 0.5 : 1;
    };
    double sum = 2 * std::abs(static_cast<double>(std::ssize(one.typed) - std::ssize(other.typed)));
    std::map<std::size_t, double> steps;  // All of an input's values may take one step together.
    for (std::size_t at = 0; at < std::min(one.typed.size(), other.typed.size()); ++at) {
        const double step = apart(one.typed[at].second, other.typed[at].second);
        double& taken = steps[one.typed[at].first];
        sum += step < 1 && taken > 0 ? 0 : step;
        taken += step;
    }
    for (std::size_t at = 0; at < std::max(one.chance.size(), other.chance.size()); ++at) {
        sum += at < std::min(one.chance.size(), other.chance.size())
                   ? apart(one.chance[at], other.chance[at])
                   : 1;
    }
    return sum;
}

}  // namespace grader::authoring::proposing
