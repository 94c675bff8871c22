#include "grader/authoring/propose/talk/inputs.hpp"

#include <fmt/core.h>

#include <cmath>

#include "grader/authoring/propose/talk/probing.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

std::string variable_at(const Code& code, std::optional<std::size_t> reading) {
    return reading ? code.readings[*reading].variable : "";
}

/// Without the words that were typed or drawn: "Ann, your guess?" is asked of Ben too.
Strings own_words(const std::string& wording, const Run& run) {
    const Strings echoes =
        split(text::wording_of(join(run.typed, " ") + " " + join(run.chance, " ")), ' ');
    Strings words = split(wording, ' ');
    std::erase_if(words, [&](const std::string& word) {
        return is_among(word, echoes) || text::is_listed(word, "ordinal_words") ||
               std::ranges::count(text::word_list("sample_names"), word, lower) > 0;
    });
    return words;
}

bool is_asked_at(const Input& input, const Run& run, const Stop& stop) {
    return std::ranges::any_of(input.questions, [&](const auto& question) {
        const auto& [wording, reading] = question;
        return (wording == stop.wording && !stop.question.is_bare()) ||
               (reading == stop.reading &&
                (stop.wording.empty() || own_words(wording, run) == own_words(stop.wording, run)));
    });
}

/// The words that tell a question from others.
Strings question_words(const Stop& stop, const Run& run) {
    static const std::string brackets = "([";
    const std::string whole =
        stop.question.is_bare() ? stop.question.in_full() : stop.question.request;
    Strings words;
    for (const std::string& text : {whole.substr(0, whole.find_first_of(brackets)), whole}) {
        for (const std::string& word : words.empty() ? telling_words(text) : Strings{}) {
            if (word.size() > 1 && !text::is_listed(word, "plain_words") &&
                !text::is_listed(word, "unit_words") && !own_words(word, run).empty()) {
                add_once(words, word);
            }
        }
    }
    return words;
}

void name_input(Input& input, const Talk& talk, const Code& code, const Run& run) {
    const Stop& stop = run.stops.back();
    const auto own = code.asked_into.find(text::wording_of(stop.question.request));
    input.variable = own == code.asked_into.end() || own->second.empty()
                         ? variable_at(code, stop.reading)
                         : own->second;
    Strings variable = telling_words(input.variable);
    std::erase_if(variable, [&](const std::string& word) {
        return (word.size() < 3 && !is_among(word, split(stop.wording, ' '))) ||
               text::is_listed(word, "idle_variables");
    });
    const Strings words = question_words(stop, run);
    input.asked = variable;
    std::erase_if(input.asked,
                  [](const std::string& word) { return text::is_listed(word, "people_words"); });
    for (const std::string& word : words) {
        if (std::ranges::count(input.asked, stem(word), stem) == 0) {
            input.asked.push_back(word);
        }
    }
    const auto is_free = [&](const std::string& name) {
        return !name.empty() && std::ranges::count(talk.inputs, name, &Input::name) == 0;
    };
    Strings names{join(variable, "_")};
    append(names, words);
    append(names, {stop.question.menu.empty() ? "answer" : "choice",
                   fmt::format("answer_{}", talk.inputs.size() + 1)});
    input.name = *std::ranges::find_if(names, is_free);
}

/// Its words and their kin, but for those that another input has too.
Strings asked_words(const Talk& talk, const Input& input) {
    constexpr std::size_t most_words = 8;
    const auto is_anothers = [&](const std::string& word) {
        return std::ranges::any_of(talk.inputs, [&](const Input& other) {
            return &other != &input && !other.is_aside &&
                   std::ranges::count(other.asked, stem(word), stem) > 0 &&
                   (stem(input.name) != stem(word) || stem(other.name) == stem(word));
        });
    };
    Strings words = input.asked;
    std::erase_if(words, is_anothers);
    words = words.empty() ? input.asked : words;
    for (const std::string& word : Strings(words)) {
        for (const std::string& other : kin_of(word)) {
            if (!is_anothers(other) && !text::is_listed(other, "idle_words") &&
                !text::is_listed(other, "plain_words")) {
                add_once(words, other);
            }
        }
    }
    words.resize(std::min(words.size(), most_words));
    // "S or E:" names nothing but its choices.
    if (input.choices.size() > 1 && input.choices.back().name.size() == 1) {
        Strings names;
        std::ranges::transform(input.choices, std::back_inserter(names), &Input::Choice::name);
        words.push_back(replace_all(in_words(names, "or"), ",", ""));
    }
    // With one input of its kind, the plainest word for that kind can mean no other.
    const auto is_alike = [&](const Input& other) {
        return other.kind == input.kind && !other.is_aside;
    };
    if (input.kind != Input::Kind::text && input.choices.size() != 2 &&
        std::ranges::count_if(talk.inputs, is_alike) == 1) {
        for (const std::string& word : text::word_list(
                 input.choices.empty() ? "asking_for_a_number" : "asking_for_a_choice")) {
            add_once(words, word);
        }
    }
    return words;
}

std::string one_of(const Input& input) {
    Strings items;
    for (const Input::Choice& choice : input.choices) {
        Strings others = kin_of(choice.name);
        std::erase_if(others, [&](const std::string& other) {
            return std::ranges::count(input.choices, other, &Input::Choice::name) > 0;
        });
        std::ranges::transform(others, others.begin(), flow_value);
        items.push_back(flow_value(choice.name) + (input.is_menu ? ": " + flow_list(others) : ""));
    }
    return input.is_menu ? flow_map(items) : flow_list(items);
}

}  // namespace

std::vector<std::size_t> inputs_asked(const Talk& talk, const Code& code, const Run& run) {
    std::vector<std::size_t> asked;
    const std::size_t count = run.typed.size() + (run.ending == Run::Ending::waiting ? 1 : 0);
    for (std::size_t at = 0; at < count; ++at) {
        const Stop& stop = run.stops[at];
        const std::string variable = variable_at(code, stop.reading);
        const auto known = std::ranges::find_if(
            talk.inputs, [&](const Input& input) { return is_asked_at(input, run, stop); });
        if (known != talk.inputs.end()) {
            asked.push_back(static_cast<std::size_t>(known - talk.inputs.begin()));
        } else if (at > 0 && !variable.empty() &&
                   variable == variable_at(code, run.stops[at - 1].reading) &&
                   (code.readings[stop.reading.value_or(0)].is_retry ||
                    (stop.reading != run.stops[at - 1].reading && sounds_like_retry(stop)))) {
            asked.push_back(asked.back());
        } else {
            break;
        }
    }
    return asked;
}

void learn_input(Runner& runner, Talk& talk, const Run& run) {
    const Stop& stop = run.stops.back();
    Input input{.questions = {{stop.wording, stop.reading}}, .route = run.typed};
    name_input(input, talk, runner.code(), run);
    // "Name to find" and "Name to remove" ask for what "Name" does.
    const bool has_menu = std::ranges::any_of(talk.inputs, &Input::is_menu);
    for (Input& earlier : talk.inputs) {
        if (has_menu && !earlier.is_menu && stop.question.menu.empty() &&
            is_among(earlier.name, input.asked)) {
            earlier.questions.push_back(input.questions.front());
            return;
        }
    }
    talk.inputs.push_back(std::move(input));
    probe_last_input(runner, talk, run);
}

bool was_refused(const Talk& talk, const Code& code, const Run& run, std::size_t turn) {
    const std::vector<std::size_t> asked = inputs_asked(talk, code, run);
    if (turn >= asked.size()) {
        return false;
    }
    const Input& input = talk.inputs[asked[turn]];
    const bool comes_again = turn + 1 < asked.size() && asked[turn + 1] == asked[turn];
    const std::string& value = run.typed[turn];
    const double number = parse_number(value).value_or(NAN);
    const bool is_outside =
        input.kind == Input::Kind::number
            ? (std::isnan(number) && !input.bad_text.empty()) ||
                  std::ranges::any_of(
                      input.bad,
                      [&](const std::string& bad) {
                          const double edge = parse_number(bad).value_or(NAN);
                          return edge < parse_number(input.good.front())
                                     ? number <= edge
                                     : number == edge || (edge > parse_number(input.good.back()) &&
                                                          number >= edge);
                      })
            : !input.choices.empty() && !input.bad.empty() &&
                  std::ranges::count(input.good, lower(value), lower) == 0 && !input.is_menu &&
                  run.stops[turn + 1].said().empty();
    return input.validates() && ((comes_again && (!input.repeats || is_outside)) ||
                                 (complains(run.stops[turn + 1], comes_again) &&
                                  !(input.is_menu && is_among(value, input.good))));
}

std::vector<Proposal::Entry> input_entries(const Talk& talk) {
    std::vector<Proposal::Entry> entries;
    for (const Input& input : talk.inputs) {
        if (input.is_aside) {
            continue;
        }
        Strings keys;
        if (const Strings words = asked_words(talk, input); !words.empty()) {
            keys.push_back("asked: " + flow_values(words));
        }
        if (!input.is_menu && !input.usually.empty()) {
            keys.push_back("usually: " + flow_value(input.value_of(input.usually.front())));
        }
        if (!input.choices.empty()) {
            keys.push_back("one_of: " + one_of(input));
        }
        if (input.is_optional) {
            keys.emplace_back("optional: true");
        }
        entries.push_back({"inputs", input.name, flow_map(keys)});
    }
    return entries;
}

}  // namespace grader::authoring::proposing
