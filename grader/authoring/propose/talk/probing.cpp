#include "grader/authoring/propose/talk/probing.hpp"

#include <fmt/format.h>

#include <cmath>
#include <span>

#include "grader/authoring/propose/talk/inputs.hpp"
#include "grader/kinds/conversation/judge/meanings.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

using check::conversation::Strength;

constexpr const char* odd_word = "banana";
constexpr const char* number_in_words = "ten";
constexpr double far_out = 100'000;

bool surely_says(const Stop& reply, const Strings& meanings) {
    for (const std::string& sentence :
         check::conversation::sentences_of(join(reply.said(), "\n"))) {
        for (const std::string& meaning : meanings) {
            if (check::conversation::strength_of(meaning, sentence) == Strength::sure) {
                return true;
            }
        }
    }
    return false;
}

class Prober {
public:
    Prober(Runner& runner, Talk& talk, const Run& waiting)
        : runner_(runner),
          talk_(talk),
          input_(talk.inputs.back()),
          waiting_(waiting),
          stop_(waiting.stops.back()) {}

    void probe() {
        if (stop_.prompt.kind == text::Prompt::Kind::consent) {
            take_consent();
        } else if (!take_menu() && !take_guesses() && !take_numbers()) {
            take_words();
        }
        const auto sample = std::ranges::find_if(probes_, [&](const auto& probe) {
            return is_refused(probe.first) && !probe.first.empty();
        });
        input_.refuses_blank = is_refused("");
        const Probe& refusal = at(sample == probes_.end() ? "" : sample->first);
        input_.asks_again = refusal.comes_again;
        input_.complains = !refusal.reply.said().empty();
        sort_good_values();
    }

private:
    struct Probe {
        Stop reply;
        bool crashed = false;
        bool comes_again = false;
        std::string manner;  ///< Equal for values that the program treats alike.
    };

    Run typing(const Strings& lines) {
        Strings all = input_.route;
        append(all, lines);
        return runner_.run(waiting_.chance, all);
    }

    const Probe& at(const std::string& value) {
        if (!probes_.contains(value)) {
            const Run run = typing({value});
            const std::vector<std::size_t> asked = inputs_asked(talk_, runner_.code(), run);
            Probe probe{
                run.stops.back(), run.ending == Run::Ending::crashed,
                asked.size() == input_.route.size() + 2 && asked.back() == talk_.inputs.size() - 1};
            probe.manner =
                fmt::format("{} {} {}", fmt::join(probe.reply.taken, ","), probe.comes_again,
                            probe.comes_again ? probe.reply.reading.value_or(0) : 0);
            if (probe.comes_again && probe.reply.taken.empty()) {
                probe.manner += text::wording_of(probe.reply.text);
            }
            probes_[value] = std::move(probe);
        }
        return probes_.at(value);
    }

    bool moves_on(const Probe& probe) const {
        return !probe.crashed && !probe.comes_again && !complains(probe.reply, false);
    }

    /// Whether the program goes on just as if the value had not been typed.
    bool is_ignored(const std::string& value) {
        constexpr std::size_t rounds = 8;
        auto good =
            std::ranges::find_if(probes_, [&](const auto& one) { return moves_on(one.second); });
        const bool has_mover = good != probes_.end();
        good = has_mover ? good : std::ranges::find_if(probes_, [&](const auto& one) {
            return !one.second.crashed && one.second.manner != at(value).manner &&
                   !sounds_like_retry(one.second.reply) &&
                   one.second.reply.reading == stop_.reading;
        });
        if (good == probes_.end()) {
            return false;
        }
        const auto [known, is_new] = ignored_.try_emplace(at(value).manner);
        if (is_new) {
            Strings lines(has_mover ? 1 : rounds, good->first);
            const Run without = typing(lines);
            lines.insert(lines.begin(), value);
            const Run with = typing(lines);
            known->second = with.typed.size() == without.typed.size() + 1 &&
                            with.stops.back().text == without.stops.back().text &&
                            with.stops.at(input_.route.size() + 2).text ==
                                without.stops.at(input_.route.size() + 1).text;
        }
        return known->second;
    }

    bool is_refused(const std::string& value) {
        const Probe& probe = at(value);
        if (probe.crashed || (!probe.comes_again && !complains(probe.reply, false))) {
            return false;
        }
        // A hint changes nothing either, but a round of dice draws.
        const bool skips_a_draw =
            probe.reply.draws == 0 &&
            std::ranges::any_of(probes_, [](auto& other) { return other.second.reply.draws > 0; });
        const bool objects =
            probe.reply.draws == 0 &&
            text::sounds_like_refusal(join(probe.reply.said(), "\n"), true) &&
            !surely_says(probe.reply, {"too_low", "too_high", "right", "wrong", "won", "lost"});
        const bool is_a_turn = !talk_.pools.empty() && !probe.reply.said().empty() &&
                               !sounds_like_retry(probe.reply) && !skips_a_draw && !objects;
        return complains(probe.reply, probe.comes_again) || (!is_a_turn && is_ignored(value));
    }

    bool is_good(const std::string& value) { return !at(value).crashed && !is_refused(value); }

    void set_choices(std::vector<Input::Choice> choices) {
        input_.kind = Input::Kind::choice;
        input_.choices = std::move(choices);
        // "Roll or hold? (r/h)", but not "Service (S/E)".
        const auto word_for = [&](const Input::Choice& choice) {
            Strings words =
                choice.name.size() == 1 ? telling_words(stop_.question.line + " yes") : Strings{};
            std::erase_if(words, [&](const std::string& word) {
                return word.size() < 3 || word[0] != lower(choice.name)[0];
            });
            return lower(choice.name) == "n" && words.empty() ? "no"
                   : words.size() == 1                        ? words.front()
                                                              : "";
        };
        const bool has_words = std::ranges::count(input_.choices, "", word_for) == 0;
        for (Input::Choice& choice : input_.choices) {
            choice.name = has_words ? word_for(choice) : choice.name;
            input_.good.push_back(choice.typed);
            input_.edges.push_back(choice.name);
            at(choice.typed);
        }
        input_.usually = {input_.good.front()};
        std::string other_case = input_.good.front();
        for (char& letter : other_case) {
            letter = static_cast<char>(std::islower(static_cast<unsigned char>(letter)) != 0
                                           ? std::toupper(static_cast<unsigned char>(letter))
                                           : std::tolower(static_cast<unsigned char>(letter)));
        }
        input_.ignores_case = other_case != input_.good.front() &&
                              at(other_case).manner == at(input_.good.front()).manner;
        const bool is_numbered = parse_number(input_.good.front()).has_value();
        for (const std::string& value :
             is_numbered ? Strings{std::to_string(input_.good.size() + 6), odd_word}
                         : Strings{odd_word}) {
            if (is_refused(value) && !is_among(value, input_.good)) {
                input_.bad.push_back(value);
            }
        }
    }

    void take_consent() {
        const text::Prompt& prompt = stop_.prompt;
        const bool agrees = lower(prompt.reply).starts_with('y') || prompt.refusal.empty();
        const std::string yes = agrees ? prompt.reply : prompt.refusal;
        const std::string no = !agrees                   ? prompt.reply
                               : !prompt.refusal.empty() ? prompt.refusal
                               : yes.size() == 1         ? "n"
                                                         : "no";
        set_choices({{"no", no}, {"yes", yes}});
        input_.is_optional = prompt.purpose != text::Prompt::Purpose::unknown;
        // With nothing else to ask, "Roll again?" is the game itself.
        input_.is_aside = prompt.purpose == text::Prompt::Purpose::replay ||
                          (input_.is_optional && talk_.inputs.size() > 1);
        input_.is_optional = input_.is_optional && talk_.inputs.size() > 1;
        if (prompt.purpose == text::Prompt::Purpose::confirm) {
            input_.usually = {yes};
        }
    }

    bool take_menu() {
        std::vector<Input::Choice> choices;
        bool has_way_out = false;
        for (const auto& [key, entry] : stop_.question.menu) {
            Strings words =
                split(text::wording_of(entry.substr(0, entry.find_first_of("(:0123456789"))), ' ');
            has_way_out = has_way_out || text::holds_one_of(entry, "leaving_off");
            words.resize(std::min<std::size_t>(words.size(), 2));
            choices.push_back({words.front().empty() ? key : join(words, " "), key});
        }
        const auto is_no_key = [&](const Input::Choice& choice) {
            return at(choice.typed).crashed ||
                   (at(odd_word).comes_again &&
                    at(choice.typed).reply.text == at(odd_word).reply.text);
        };
        if (choices.size() < 2 || std::ranges::any_of(choices, is_no_key)) {
            return false;
        }
        // An action is known by its verb, if that tells it from the others.
        for (Input::Choice& choice :
             has_way_out ? std::span(choices) : std::span<Input::Choice>()) {
            const std::string verb = split(choice.name, ' ').front();
            if (std::ranges::count_if(choices,
                                      [&](auto& one) { return one.name.starts_with(verb); }) == 1) {
                choice.name = verb;
            }
        }
        input_.is_menu = has_way_out;
        set_choices(std::move(choices));
        return true;
    }

    std::set<double> likely_numbers() const {
        constexpr std::size_t most_limits = 14;
        std::set<double> numbers{-1, 0, 1, 2, 3, 4, 5, 12, 30, 80, far_out};
        const std::set<double>& limits = runner_.code().numbers.size() <= most_limits
                                             ? runner_.code().numbers
                                             : runner_.code().limits;
        for (const double limit : limits) {
            if (limit == std::floor(limit) && numbers.size() < 2 * most_limits) {
                numbers.insert(limit);
            }
        }
        std::ranges::copy(text::numbers_in(stop_.question.line),
                          std::inserter(numbers, numbers.end()));
        // The right answer may be a draw, or a sum of two.
        const std::vector<double> draws = text::numbers_in(join(waiting_.chance, " "));
        numbers.insert(draws.begin(), draws.end());
        if (draws.size() > 1) {
            numbers.insert({draws[0] + draws[1], draws[0] * draws[1], draws[0] - draws[1]});
        }
        return numbers;
    }

    bool takes(double number) { return is_good(format_number(number)); }

    /// The last whole number that it takes, on the way from one that it does to one that it does
    /// not.
    double edge_between(double good, double bad) {
        for (bool is_first = true; std::abs(good - bad) > 1; is_first = false) {
            const double next =
                is_first ? good + (bad > good ? 1 : -1) : std::floor((good + bad) / 2);
            (takes(next) ? good : bad) = next;
        }
        return good;
    }

    void find_edge(double good, double bad) {
        const double step = bad > good ? 1 : -1;
        const double edge = edge_between(good, bad);
        const bool is_open = input_.takes_fractions && takes(edge + step / 2);
        if (is_refused(format_number(edge + step))) {
            add_once(input_.edges, format_number(is_open ? edge + step / 2 : edge));
            add_once(input_.bad, format_number(edge + step));
        }
    }

    bool take_numbers() {
        const bool sounds_so = text::holds_one_of(stop_.question.line, "quantities") &&
                               !text::holds_one_of(stop_.question.line, "text_names");
        if (moves_on(at(odd_word)) && !sounds_so) {
            return false;
        }
        const std::set<double> numbers = likely_numbers();
        for (const double number : numbers) {
            at(format_number(number));
        }
        std::vector<double> good;
        std::ranges::copy_if(numbers, std::back_inserter(good),
                             [&](double one) { return takes(one); });
        const auto is_like_a_word = [&](double number) {
            return at(format_number(number)).manner == at(odd_word).manner && !at(odd_word).crashed;
        };
        if (good.empty() || (!sounds_so && std::ranges::all_of(good, is_like_a_word))) {
            return false;
        }
        input_.kind = Input::Kind::number;
        input_.takes_fractions = good.size() > 1 && takes(good[good.size() / 2 - 1] + 0.5);
        const bool has_gaps = std::ranges::any_of(numbers, [&](double one) {
            return one > good.front() && one < good.back() && is_refused(format_number(one));
        });
        if (has_gaps) {
            std::ranges::transform(good, std::back_inserter(input_.edges), format_number);
            for (const double other : {good.front() + 2, good.back() + 1}) {
                if (is_refused(format_number(other))) {
                    input_.bad.push_back(format_number(other));
                }
            }
        } else {
            if (good.front() > *numbers.begin()) {
                find_edge(good.front(), *std::prev(numbers.find(good.front())));
            }
            if (good.back() < *numbers.rbegin()) {
                find_edge(good.back(), *numbers.upper_bound(good.back()));
            }
        }
        input_.bad_text = is_refused(number_in_words) ? number_in_words : "";
        choose_usual_numbers(good, has_gaps);
        return true;
    }

    void choose_usual_numbers(const std::vector<double>& good, bool has_gaps) {
        std::vector<double> liked;
        for (const std::string& entry : text::word_list("sample_numbers")) {
            if (is_among(split(entry, ' ').front(), input_.asked)) {
                liked.push_back(text::numbers_in(entry).front());
            }
        }
        const double width = good.back() - good.front();
        if (good.back() < far_out && width > 25 && !has_gaps) {
            for (const double share : {0.3, 0.8, 0.45, 0.68, 0.17, 0.91, 0.26, 0.73, 0.39, 0.56,
                                       0.21, 0.86, 0.34, 0.77, 0.49, 0.65}) {
                liked.push_back(std::round(good.front() + share * width));
            }
        }
        // Values in a list lie on both sides of what they are compared with.
        const std::set<double>& limits = runner_.code().limits;
        const auto beyond = limits.lower_bound(far_out);
        if (good.back() >= far_out && beyond != limits.begin() && *std::prev(beyond) > 25 &&
            at(format_number(good.back())).comes_again && talk_.pools.empty()) {
            for (const double share : {0.63, 1.24, 0.87, 0.41, 1.12, 0.55}) {
                liked.push_back(std::round(share * *std::prev(beyond)));
            }
        }
        if (good.back() >= far_out && good.front() > 2) {
            liked.push_back(good.front() + 43);
        }
        liked.insert(liked.end(), {3, 2, 4, 7, 5, 12, 9});
        liked.insert(liked.end(), good.begin(), good.end());
        // Other inputs' values come last, so that none is taken for another in the output.
        std::stable_partition(liked.begin(), liked.end(), [&](double number) {
            return std::ranges::none_of(talk_.inputs, [&](const Input& other) {
                return !other.usually.empty() && other.usually.front() == format_number(number);
            });
        });
        constexpr std::size_t most_usual = 16;
        for (const double number : liked) {
            const bool is_enough = input_.usually.size() >=
                                   (at(format_number(good.front())).comes_again ? most_usual : 3);
            if (!is_enough && number >= good.front() && number <= good.back() && takes(number)) {
                add_once(input_.usually, format_number(number));
            }
        }
        std::set<double> all;
        for (const auto& [value, probe] : probes_) {
            const auto number = parse_number(value);
            if (number && *number == std::floor(*number) && *number < far_out && is_good(value)) {
                all.insert(*number);
            }
        }
        std::ranges::transform(all, std::back_inserter(input_.good), format_number);
    }

    /// Those that the question offers, or that the code looks for in what is typed.
    Strings likely_words(bool is_checked) const {
        constexpr std::size_t most_words = 24;
        const Code& code = runner_.code();
        Strings all;
        for (const std::string& variable :
             {input_.name, stop_.reading ? code.readings[*stop_.reading].variable : ""}) {
            append(all, code.compared.contains(variable) ? code.compared.at(variable) : Strings{});
        }
        append(all,
               is_checked || all.size() < 2 ? text::options_in(stop_.question.line) : Strings{});
        append(all, is_checked ? code.texts : Strings{});
        Strings words;
        for (const std::string& word : all) {
            if (!word.empty() && split(word, ' ').size() < 3 &&
                text::wording_of(word) == lower(word) &&
                std::ranges::count(words, lower(word), lower) == 0 && words.size() < most_words) {
                // "Heads or tails?" may take only "heads".
                words.push_back(is_among(lower(word), code.texts) ? lower(word) : word);
            }
        }
        return words;
    }

    void take_words() {
        const bool is_person =
            stop_.prompt.kind == text::Prompt::Kind::name || is_among("name", input_.asked);
        const Strings& samples = text::word_list(is_person ? "sample_names" : "sample_words");
        for (const std::string& word : likely_words(!moves_on(at(odd_word)))) {
            at(word);
        }
        const bool is_checked = !is_good(odd_word);
        if (is_checked && is_good("e") && is_good("z")) {
            take_letters();
            return;
        }
        const Strings offered = text::options_in(stop_.question.line);
        std::vector<Input::Choice> choices;
        for (const std::string& word : likely_words(is_checked)) {
            // "y" beside "yes" is no further choice.
            const auto longer = std::ranges::find_if(choices, [&](const Input::Choice& other) {
                return (other.name.starts_with(word) || word.starts_with(other.name)) &&
                       at(other.typed).manner == at(word).manner;
            });
            if (!is_good(word) || (!is_checked && offered.size() < 2)) {
                continue;
            }
            if (longer == choices.end()) {
                choices.push_back({word, word});
            } else if (word.size() > longer->name.size()) {
                *longer = {word, word};
            }
        }
        if (choices.size() > 1 && !(is_checked && is_good(samples.front()))) {
            set_choices(std::move(choices));
            return;
        }
        input_.good = input_.usually = samples;
        for (const std::string& word : likely_words(is_checked)) {
            // A password, or the word that ends a list.
            if (is_good(word) && at(word).manner != at(samples.front()).manner) {
                input_.good.push_back(word);
            }
        }
        std::erase_if(input_.good, [&](const std::string& word) { return !is_good(word); });
        input_.usually = input_.good;
        input_.is_optional = stop_.prompt.kind == text::Prompt::Kind::name &&
                             talk_.inputs.size() == 1 && !talk_.pools.empty();
    }

    /// For a game in which the whole of a drawn word is guessed.
    bool take_guesses() {
        const Strings words = talk_.pools.empty() ? Strings{} : talk_.pools.front().items;
        if (words.size() < 5 || waiting_.chance.empty() ||
            stop_.prompt.kind == text::Prompt::Kind::name) {
            return false;
        }
        const std::string secret = waiting_.chance.front();
        if (at(secret).comes_again || !is_good(secret)) {
            return false;
        }
        Strings guesses = words;
        append(guesses, text::word_list("sample_words"));
        for (const std::string& word : guesses) {
            if (is_good(word)) {
                add_once(input_.good, word);
            }
        }
        input_.usually = input_.good;
        for (const std::string& other :
             {secret.substr(1) + "4", secret.substr(2), secret + "ish"}) {
            if (is_refused(other)) {
                input_.bad.push_back(other);
            }
        }
        input_.ignores_case = at(in_capitals(secret)).manner == at(secret).manner;
        return true;
    }

    void take_letters() {
        for (const char letter : lower(join(waiting_.chance, "")) + "zqxjvkwbfdhy") {
            if (is_good({letter})) {
                add_once(input_.good, {letter});
            }
        }
        input_.usually = input_.good;
        input_.edges = {input_.good.front(), input_.good.back()};
        for (const char* other : {"7", "ab"}) {
            if (is_refused(other)) {
                input_.bad.emplace_back(other);
            }
        }
        input_.ignores_case = at("E").manner == at("e").manner;
    }

    void sort_good_values() {
        Strings ordered = input_.usually;
        for (const std::string& value : input_.good) {
            add_once(ordered, value);
        }
        Strings manners;
        for (const std::string& value : ordered) {
            add_once(manners, at(value).manner);
            input_.sorts.resize(manners.size());
            const auto place = std::ranges::find(manners, at(value).manner) - manners.begin();
            input_.sorts[static_cast<std::size_t>(place)].push_back(value);
            input_.repeats = input_.repeats || (at(value).comes_again && !input_.is_aside);
        }
        const auto ender = std::ranges::find_if(
            ordered, [&](const std::string& value) { return !at(value).comes_again; });
        if (input_.repeats && ender != ordered.end() && !input_.is_menu) {
            input_.ender = *ender;
            std::erase_if(input_.usually,
                          [&](const std::string& value) { return !at(value).comes_again; });
            // "Spin? (y/n)"
            const auto goes_on =
                std::ranges::find_if(ordered, [&](auto& value) { return at(value).comes_again; });
            input_.usually.resize(input_.usually.empty() || input_.usually.size() > 1 ? 2 : 1,
                                  *goes_on);
            input_.usually.push_back(*ender);
        }
    }

    Runner& runner_;
    Talk& talk_;
    Input& input_;
    const Run& waiting_;
    const Stop& stop_;
    std::map<std::string, Probe> probes_;
    std::map<std::string, bool> ignored_;  ///< By manner.
};

}  // namespace

void probe_last_input(Runner& runner, Talk& talk, const Run& waiting) {
    Prober(runner, talk, waiting).probe();
}

bool complains(const Stop& reply, bool asks_again) {
    const std::string said = join(reply.said(), "\n");
    if (!asks_again) {
        // Results may hold such words as "only", but a complaint is short.
        return reply.said().size() < 3 && text::is_plain_refusal(said);
    }
    return text::is_plain_refusal(said) || surely_says(reply, {"invalid"}) ||
           (text::holds_one_of(said, "instructions") &&
            !surely_says(reply, {"too_low", "too_high", "right", "wrong", "won", "lost"}));
}

bool sounds_like_retry(const Stop& stop) {
    return text::holds_one_of(stop.text, "retrying_words") || text::is_plain_refusal(stop.text) ||
           surely_says(stop, {"invalid"});
}

}  // namespace grader::authoring::proposing
