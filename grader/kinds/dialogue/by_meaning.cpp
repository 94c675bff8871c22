#include "grader/kinds/dialogue/by_meaning.hpp"

#include <algorithm>
#include <mutex>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/check/reference_answers.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/conversation/driver.hpp"
#include "grader/kinds/dialogue/sent_inputs.hpp"
#include "grader/text/questions.hpp"

namespace grader::check::dialogue {
namespace {

using conversation::Played;
using languages::Value;

/// A line to type, with the steps since the one before.
struct Sent {
    std::vector<Step> before;
    std::string line;
    std::optional<Step> prompt;  ///< The `expect` that stands last before it, apart from those.
};

/// Each line up to an `eof`, and then one that holds only the remaining steps.
std::vector<Sent> sent_in(const std::vector<Step>& steps) {
    std::vector<Sent> all(1);
    bool has_ended = false;
    for (const Step& step : steps) {
        const auto* send = std::get_if<Send>(&step);
        has_ended = has_ended || (send != nullptr && !send->line);
        Sent& sent = all.back();
        if (send == nullptr || has_ended) {
            sent.before.push_back(step);
            continue;
        }
        sent.line = *send->line;
        if (!sent.before.empty() && std::holds_alternative<Expect>(sent.before.back())) {
            sent.prompt = sent.before.back();
            sent.before.pop_back();
        }
        all.emplace_back();
    }
    return all;
}

Strings lines_in(const std::vector<Sent>& all) {
    Strings lines;
    std::transform(all.begin(), all.end() - 1, std::back_inserter(lines),
                   [](const Sent& sent) { return sent.line; });
    return lines;
}

/// Only its questions are kept, as a handout holds them. A reference that cannot be run has none.
Strings questions_of_reference(const Context& context, const Setup& setup, const Strings& lines) {
    Strings screens;
    try {
        sandbox::Sandbox apart(context.view());
        const Answer reference = rubric_program(context, apart, context.references.front());
        if (reference.obstacle()) {
            return {};
        }
        program::User user(apart, reference.run_of(reference.build().program, setup));
        for (const std::string& line : lines) {
            while (user.is_paused_before(line)) {
                user.reply_in_passing("");
            }
            if (!user.turn().waits()) {
                return {};
            }
            const text::Question& question = user.question();
            screens.push_back(question.menu.empty()
                                  ? (question.request.empty() ? question.line : question.in_full())
                                  : user.screen().substr(question.menu_begin));
            user.type({line});
        }
    } catch (const GraderFault&) {
        return {};
    }
    return screens;
}

struct KeptScreens {
    std::mutex lock;
    std::optional<Strings> screens;
};

/// The same screen whatever is typed, with no question on it, leaves nothing to misunderstand.
bool asks_nothing(const std::vector<Utterance>& plain) {
    std::vector<Utterance> shown = plain;
    std::erase_if(shown, [](const Utterance& one) { return one.typed; });
    if (shown.size() < 3 || std::ranges::count(shown, shown.front()) != std::ssize(shown)) {
        return false;
    }
    const text::Question question = text::read_question(shown.front().text);
    return question.menu.empty() && question.request.empty();
}

/// Whether any question of the plain run might have been answered otherwise.
bool may_differ(const std::vector<Utterance>& plain, const Strings& screens) {
    std::size_t typed = 0;
    for (const Utterance& utterance : plain) {
        if (utterance.typed) {
            ++typed;
            continue;
        }
        const text::Question question = text::read_question(utterance.text);
        const std::string wanted = typed < screens.size() ? text::wording_of(screens[typed]) : "";
        if (text::read_prompt(utterance.text, question).is_aside() ||
            (typed < screens.size() && (!question.menu.empty() || contains(question.request, "/") ||
                                        contains(question.request, "("))) ||
            (!wanted.empty() && !text::wording_of(utterance.text).ends_with(wanted))) {
            return true;
        }
    }
    return false;
}

/// For each exchange, the line of the dialogue that it typed.
std::vector<std::size_t> order_of(const Played& played, Strings input_of) {
    std::vector<std::size_t> order;
    for (const conversation::Exchange& exchange : played.exchanges) {
        const auto line = std::ranges::find(input_of, exchange.input);
        if (line != input_of.end()) {
            order.push_back(static_cast<std::size_t>(line - input_of.begin()));
            line->clear();
        }
    }
    return order;
}

/// A question goes with its line. Any other step stays after the same lines as in the rubric, and
/// there is no reading if it cannot.
std::optional<std::vector<Step>> steps_in_order(const std::vector<Sent>& all, const Played& played,
                                                const std::vector<std::size_t>& order,
                                                const Strings& typed) {
    std::vector<Step> steps;
    std::size_t next_block = 0;
    const auto add_blocks_up_to = [&](std::size_t last) {
        for (; next_block <= last; ++next_block) {
            steps.insert(steps.end(), all[next_block].before.begin(), all[next_block].before.end());
        }
    };
    for (std::size_t at = 0; at < order.size(); ++at) {
        const std::size_t earliest =
            *std::min_element(order.begin() + std::ptrdiff_t(at), order.end());
        add_blocks_up_to(earliest);
        if (std::any_of(all.begin() + std::ptrdiff_t(earliest) + 1,
                        all.begin() + std::ptrdiff_t(order[at]) + 1,
                        [](const Sent& sent) { return !sent.before.empty(); })) {
            return std::nullopt;
        }
        if (const auto& prompt = all[order[at]].prompt) {
            steps.push_back(*prompt);
        }
        const std::size_t line = played.exchanges[at].line;
        if (at + 1 == order.size() || played.exchanges[at + 1].line != line) {
            steps.emplace_back(Send{typed[line]});
        }
    }
    add_blocks_up_to(all.size() - 1);
    return steps;
}

Strings typed_in(const std::vector<Utterance>& record) {
    Strings lines;
    for (const Utterance& utterance : record) {
        if (utterance.typed) {
            lines.push_back(utterance.text);
        }
    }
    return lines;
}

}  // namespace

ByMeaning::ByMeaning(const std::vector<Step>& steps, const Context& context, Setup setup)
    : steps_(steps), setup_(std::move(setup)) {
    const Strings lines = lines_in(sent_in(steps));
    const std::string key = "questions-" + fingerprint(fingerprint_of(setup_) + join(lines, "\n"));
    reference_screens_ = [&context, lines, key, own = setup_,
                          kept = std::make_shared<KeptScreens>()]() -> const Strings& {
        const std::scoped_lock lock(kept->lock);
        if (!kept->screens && !context.references.empty()) {
            kept->screens = questions_of_reference(context, own, lines);
        } else if (!kept->screens) {
            kept->screens.emplace();
            if (const Value* stored = ReferenceAnswers::stored(context, key)) {
                std::ranges::transform(stored->items, std::back_inserter(*kept->screens),
                                       &Value::text);
            }
        }
        return *kept->screens;
    };
    if (!lines.empty() &&
        (!context.references.empty() || ReferenceAnswers::stored(context, key) != nullptr)) {
        ReferenceAnswers::need(context, key, [screens = reference_screens_] {
            Value list{Value::Kind::list};
            for (const std::string& screen : screens()) {
                list.items.push_back({Value::Kind::string, screen});
            }
            return list;
        });
    }
}

Strings ByMeaning::screens() const {
    const std::vector<Sent> all = sent_in(steps_);
    Strings found = reference_screens_();
    found.resize(all.size() - 1);
    for (std::size_t at = 0; at < found.size(); ++at) {
        if (const auto& prompt = all[at].prompt; prompt && found[at].empty()) {
            found[at] = std::get<Expect>(*prompt).text.shown();
        }
    }
    return found;
}

std::optional<Reading> ByMeaning::read(Answer& answer, const std::vector<Utterance>& plain) const {
    const std::vector<Sent> all = sent_in(steps_);
    const Strings lines = lines_in(all);
    const Strings asked = screens();
    if (asks_nothing(plain) ||
        (!may_differ(plain, asked) && conversation::inputs_of(answer.context()).empty())) {
        return std::nullopt;
    }
    const SentInputs sent = inputs_for(lines, asked, conversation::inputs_of(answer.context()));
    Played played = conversation::drive(answer, answer.run_of(answer.build().program, setup_),
                                        {.steps = sent.steps, .setup = setup_}, sent.inputs);
    // To a dialogue, an optional input is beside the task.
    std::erase_if(played.exchanges,
                  [&](const auto& exchange) { return !is_among(exchange.input, sent.input_of); });
    const Strings typed = typed_in(played.record);
    const Strings before = typed_in(plain);
    const std::vector<std::size_t> order = order_of(played, sent.input_of);
    const auto [own, old] = std::ranges::mismatch(typed, before);
    // The plain reading went wrong before the two part, or at a question that is left over.
    const bool goes_on_alike =
        std::ranges::is_sorted(order) &&
        (std::ranges::count(played.exchanges, before.size(), &conversation::Exchange::line) == 1 ||
         (played.untyped.empty() && !played.gaps.empty() &&
          (played.exchanges.empty() || played.exchanges.back().line < before.size())));
    if (own == typed.end() || (old == before.end() && goes_on_alike)) {
        return std::nullopt;
    }
    Reading reading{.in_passing = {{}}, .gaps = played.gaps};
    for (std::size_t line = 0; line < typed.size(); ++line) {
        if (std::ranges::count(played.exchanges, line, &conversation::Exchange::line) > 0) {
            reading.in_passing.emplace_back();
        } else {
            reading.in_passing.back().push_back(typed[line]);
        }
    }
    if (played.untyped.empty()) {
        reading.steps = steps_in_order(all, played, order, typed).value_or(std::vector<Step>{});
    }
    return reading;
}

}  // namespace grader::check::dialogue
