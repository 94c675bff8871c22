#include <re2/re2.h>

#include <algorithm>

#include "grader/check/class_memory.hpp"
#include "grader/marking/repair/further.hpp"
#include "grader/marking/repair/goal.hpp"
#include "grader/text/tokens.hpp"

namespace grader::marking {
namespace {

constexpr std::size_t most_conversations = 4;
constexpr std::size_t inputs_for_each = 3;

using Printed = std::optional<std::string>;

/// Nothing if it was stopped. A program may crash at the end of an input that leaves it waiting.
Printed printed_by(check::Answer& answer, const std::string& input) {
    if (answer.obstacle()) {
        return std::nullopt;
    }
    sandbox::Turn turn = answer.sandbox().start(answer.piped_run({answer.context().limits}, input));
    return turn.state == sandbox::State::exited ? Printed(std::move(turn.output)) : std::nullopt;
}

/// For an input and those like it, in a sandbox that no student's program uses.
std::vector<Printed> printed_by_reference(const check::Context& context, const std::string& typed,
                                          const Strings& others) {
    return context.part<check::ClassMemory>()->once<std::vector<Printed>>(typed, [&] {
        sandbox::Sandbox apart(context.view());
        check::Answer reference = check::rubric_program(context, apart, context.references.front());
        reference.replace(reference.variant().as_try({}));
        std::vector<Printed> all{printed_by(reference, typed)};
        for (const std::string& input : others) {
            all.push_back(all.front() ? printed_by(reference, input) : std::nullopt);
        }
        return all;
    });
}

bool same_words(const Printed& one, const Printed& other) {
    return one && other && text::reduce(*one) == text::reduce(*other);
}

bool same_numbers(const Printed& one, const Printed& other) {
    return one && other && text::numbers_in(*one) == text::numbers_in(*other);
}

/// Whether the number that starts here ends its line, and is how many the next line has.
bool counts_next_line(const std::string& typed, std::size_t at) {
    const Strings lines = lines_of(typed.substr(at));
    Strings items = lines.size() > 1 ? split(lines[1], ' ') : Strings();
    std::erase(items, "");
    return items.size() > 1 && trim(lines[0]) == std::to_string(items.size());
}

}  // namespace

Strings inputs_like(const std::string& typed) {
    static const RE2 whole(R"((?:^|[\s,-])(\d{1,6})\b)");
    std::vector<re2::StringPiece> numbers;
    re2::StringPiece rest(typed);
    for (re2::StringPiece number; RE2::FindAndConsume(&rest, whole, &number);) {
        numbers.push_back(number);
    }
    // The first of many usually counts the others.
    if (numbers.size() > 3) {
        numbers.erase(numbers.begin());
    }
    std::erase_if(numbers, [&](const re2::StringPiece& number) {
        return counts_next_line(typed, static_cast<std::size_t>(number.data() - typed.data()));
    });
    Strings inputs;
    for (const int step : {1, 3, -1}) {
        for (const re2::StringPiece& number : spread(numbers, inputs_for_each)) {
            const int value = std::stoi(std::string(number)) + step;
            if (value > 0 && inputs.size() < inputs_for_each) {
                inputs.emplace_back(typed).replace(
                    static_cast<std::size_t>(number.data() - typed.data()), number.size(),
                    std::to_string(value));
            }
        }
    }
    return inputs;
}

bool holds_on_further_input(check::Answer& repaired, check::Answer& faulty,
                            const std::vector<const Evidence*>& conversations, bool must_be_whole) {
    const check::Context& context = repaired.context();
    int compared = 0;
    int wrong = 0;
    for (const Evidence* evidence : spread(conversations, most_conversations)) {
        std::string typed;
        for (const Utterance& utterance : evidence->conversation) {
            typed += utterance.typed ? utterance.text + "\n" : "";
        }
        const Strings inputs = inputs_like(typed);
        if (inputs.empty() || context.references.empty()) {
            continue;
        }
        const std::vector<Printed> right = printed_by_reference(context, typed, inputs);
        const Printed own = right.front() ? printed_by(repaired, typed) : std::nullopt;
        // The two are compared only in what they have in common on the rubric's own input.
        const auto agree = same_words(own, right.front()) ? same_words : same_numbers;
        for (std::size_t index = 0; agree(own, right.front()) && index < inputs.size(); ++index) {
            const Printed& wanted = right[index + 1];
            if (!wanted) {
                continue;
            }
            const Printed after = printed_by(repaired, inputs[index]);
            if (agree(after, wanted)) {
                ++compared;
                continue;
            }
            const Printed before = printed_by(faulty, inputs[index]);
            if (agree(before, wanted)) {
                return false;
            }
            if (must_be_whole || before != after) {
                ++compared;
                ++wrong;
            }
        }
    }
    // A changed number may make input that the task never allows.
    return 3 * wrong <= compared;
}

}  // namespace grader::marking
