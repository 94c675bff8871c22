#include "grader/kinds/conversation/played.hpp"

#include <algorithm>

#include "grader/check/wording.hpp"

namespace grader::check::conversation {

std::string Played::text() const {
    std::string all = opening;
    for (const Exchange& exchange : exchanges) {
        all += "\n" + exchange.reply;
    }
    return all;
}

std::string Played::said_from(std::size_t step) const {
    Strings parts;
    for (const Exchange& exchange : exchanges) {
        if (exchange.step >= step && !exchange.said.empty()) {
            parts.push_back(exchange.said);
        }
    }
    return exchanges.empty() ? opening : join(parts, "\n");
}

const std::string& Played::last_said() const {
    return exchanges.empty() ? opening : exchanges.back().said;
}

Strings Played::typed() const {
    Strings lines;
    for (const Exchange& exchange : exchanges) {
        lines.push_back(exchange.typed);
    }
    return lines;
}

Fault Played::missing_turns() const {
    const std::string input = untyped.empty() ? "" : untyped.front().first;
    const auto turns = std::ranges::count(exchanges, input, &Exchange::input);
    return stopped() && turns > 1
               ? Fault{.name = "input " + input + " after " + std::to_string(turns)}
               : Fault{};
}

Finding Played::yes(std::string expected) const {
    return Finding::yes({.conversation = record, .expected = std::move(expected)});
}

Finding Played::no(Evidence evidence, Fault fault) const {
    if (mishap) {
        return allowing_for_gaps(*mishap);
    }
    if (exchanges.empty() && !untyped.empty() && ending == Ending::exited && fault.name.empty()) {
        fault = Fault::absent("input " + untyped.front().first);
    }
    evidence.message = when_typed(typed()) + ", " + evidence.message;
    evidence.conversation = record;
    return allowing_for_gaps(
        Finding::no(Proof::run(Driven::as_meant), std::move(evidence), std::move(fault)));
}

Finding Played::allowing_for_gaps(Finding finding) const {
    if (gaps.empty()) {
        return finding;
    }
    finding.evidence.unknowns = unknown_prompts;
    return finding.in_doubt(gaps.front());
}

Finding Played::cannot_tell(Evidence evidence) const {
    evidence.message = when_typed(typed()) + ", " + evidence.message;
    evidence.conversation = record;
    if (evidence.unknowns.empty()) {
        evidence.unknowns = unknown_prompts;
    }
    return Finding::cannot_tell(std::move(evidence));
}

}  // namespace grader::check::conversation
