#include "grader/marking/second_look.hpp"

#include <algorithm>
#include <set>

#include "grader/kinds/conversation/plan.hpp"
#include "grader/kinds/conversation/unsaid.hpp"
#include "grader/program/code.hpp"
#include "grader/text/tokens.hpp"

namespace grader::marking {
namespace {

using check::Finding;
using Words = std::set<std::string>;

/// The student is told why once. What was found may be false, so only the teacher sees it.
void put_in_doubt(check::Answer& answer, Finding& finding, const std::string& why) {
    answer.note(why);
    finding = finding.in_doubt(why);
    finding.evidence.doubt = Unsure::second_look;
}

void add_words(Words& words, const std::string& text) {
    for (const text::Token& token : text::reduce(text)) {
        words.insert(token.text);
    }
}

/// A run in which something was typed, and something was wanted of the output.
struct Exchange {
    Finding* finding = nullptr;
    Strings typed;
    Words printed;
    Words wanted;
};

std::vector<Exchange> exchanges_in(Findings& findings) {
    std::vector<Exchange> all;
    for (Finding& finding : findings) {
        Exchange exchange{&finding};
        add_words(exchange.wanted, finding.evidence.expected);
        for (const Utterance& utterance : finding.evidence.conversation) {
            if (utterance.typed) {
                exchange.typed.push_back(utterance.text);
            } else {
                add_words(exchange.printed, utterance.text);
            }
        }
        if (!exchange.typed.empty()) {
            all.push_back(std::move(exchange));
        }
    }
    return all;
}

/// Whether every run printed the same words, apart from echoes that earned nothing, although the
/// rubric wants different things for different input.
bool ignores_input(const std::vector<Exchange>& all) {
    Words echoes;
    for (const Exchange& one : all) {
        add_words(echoes, join(one.typed, "\n"));
    }
    bool should_differ = false;
    for (const Exchange& one : all) {
        for (const Exchange& other : all) {
            if (std::ranges::any_of(one.printed, [&](const std::string& word) {
                    return !other.printed.contains(word) &&
                           (!echoes.contains(word) ||
                            (one.finding->is_yes() && one.wanted.contains(word)));
                })) {
                return false;
            }
            should_differ = should_differ || (one.typed != other.typed &&
                                              !std::ranges::includes(one.wanted, other.wanted) &&
                                              !std::ranges::includes(other.wanted, one.wanted));
        }
    }
    return should_differ;
}

/// Whether it prints something new when the first number is one more. A wrong sum may well give one
/// result for the few inputs that a rubric tries.
bool reacts_to_another_number(const check::Answer& answer, const Exchange& exchange) {
    Strings lines = lines_of(join(exchange.typed, "\n"));
    const auto number = std::ranges::find_if(
        lines, [](const std::string& line) { return parse_number(line).has_value(); });
    if (number == lines.end()) {
        return false;
    }
    *number = format_number(parse_number(*number).value_or(0) + 1);
    const std::string input = join(lines, "\n") + "\n";
    const check::Context& context = answer.context();
    const sandbox::Turn turn = answer.sandbox().start(
        answer.piped_run({.limits = context.limits, .files = context.files}, input));
    Words known = exchange.printed;
    add_words(known, input);
    Words printed;
    add_words(printed, turn.output);
    return turn.succeeded() && !std::ranges::includes(known, printed);
}

void doubt_constant_output(check::Answer& answer, Findings& findings) {
    const std::vector<Exchange> all = exchanges_in(findings);
    if (!ignores_input(all) || reacts_to_another_number(answer, all.front())) {
        return;
    }
    for (const Exchange& one : all) {
        if (one.finding->is_yes() && !one.wanted.empty()) {
            put_in_doubt(answer, *one.finding,
                         "Your program printed the same whatever was typed, so it may be right by "
                         "chance. Your teacher will look at it.");
        }
    }
}

/// A crash, or a result that was read and is wrong, does not rest on recognising the design.
bool is_not_found(const Finding& finding) {
    return finding.is_no() && (finding.faults.front().kind == Fault::Kind::absent ||
                               finding.faults.front().kind == Fault::Kind::unmet);
}

bool has_plenty_of_code(const rubric::Rubric& rubric, const check::Answer& answer) {
    const long lines = program::lines_of_code(answer.language(), answer.sources());
    if (lines < rubric.second_look->lines) {
        return false;
    }
    if (rubric.context.references.empty()) {
        return true;
    }
    const check::Answer model =
        check::rubric_program(rubric.context, answer.sandbox(), rubric.context.references.front());
    return 2 * lines >= program::lines_of_code(model.language(), model.sources());
}

void doubt_each(check::Answer& answer, Findings& findings, const auto& is_suspect,
                const std::string& why) {
    for (Finding& finding : findings) {
        if (is_suspect(finding)) {
            put_in_doubt(answer, finding, why);
        }
    }
}

void doubt_heavy_losses(const rubric::Rubric& rubric, check::Answer& answer, Findings& findings) {
    double at_stake = 0;
    for (std::size_t index = 0; index < findings.size(); ++index) {
        at_stake += is_not_found(findings[index]) ? rubric.criteria[index].about.marks : 0;
    }
    if (at_stake <= rubric.second_look->losing * rubric.scheme.total ||
        !has_plenty_of_code(rubric, answer)) {
        return;
    }
    doubt_each(answer, findings, is_not_found,
               "Your program has plenty of working code, and the grader may have misread it. "
               "Your teacher will look at it.");
}

/// A program that fails nearly every conversation, with most of its messages unsaid, may never have
/// been led to its task.
void doubt_what_was_not_reached(const rubric::Rubric& rubric, check::Answer& answer,
                                Findings& findings) {
    const auto was_held = [](const Finding& one) { return !one.evidence.conversation.empty(); };
    // Under `mend`, a crash or an endless loop costs one mark, and the rest is for a reader.
    const auto first_stop = std::ranges::find_if(findings, [&](const Finding& one) {
        return rubric.mend && one.is_no() &&
               (one.faults.front().kind == Fault::Kind::crash ||
                one.faults.front().kind == Fault::Kind::limit);
    });
    const auto found_nothing = [&](const Finding& one) {
        const bool is_stopped_again = first_stop != findings.end() && &one != &*first_stop &&
                                      one.is_no() &&
                                      one.faults.front().is_same_as(first_stop->faults.front());
        return was_held(one) && (is_not_found(one) || is_stopped_again);
    };
    const auto failed = std::ranges::count_if(findings, [&](const Finding& one) {
        return found_nothing(one) || (was_held(one) && one.is_unsure());
    });
    if (check::conversation::inputs_of(answer.context()).empty() || failed < 4 ||
        4 * failed < 3 * std::ranges::count_if(findings, was_held) ||
        check::conversation::share_unsaid(answer, findings) <= 0.6) {
        return;
    }
    doubt_each(answer, findings, found_nothing,
               "The grader never reached most of your program. Your teacher will look at it.");
}

}  // namespace

void take_second_look(const rubric::Rubric& rubric, check::Answer& answer, Findings& findings) {
    doubt_constant_output(answer, findings);
    doubt_what_was_not_reached(rubric, answer, findings);
    if (rubric.second_look) {
        doubt_heavy_losses(rubric, answer, findings);
    }
}

}  // namespace grader::marking
