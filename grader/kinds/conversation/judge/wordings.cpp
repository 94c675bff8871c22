#include "grader/kinds/conversation/judge/wordings.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "grader/base/lists.hpp"
#include "grader/kinds/facts/facts.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::conversation {
namespace {

struct AcceptedWordings {
    std::map<std::string, Strings> by_message;
};

/// Whether the wording is one or more whole sentences of the text: "Warmer" is not in "No warmer".
bool is_spoken_in(const Strings& sentences, const std::string& wording) {
    const text::Tokens wanted = text::reduce(without_numbers(wording));
    for (auto first = sentences.begin(); first != sentences.end(); ++first) {
        text::Tokens run;
        for (auto last = first; last != sentences.end() && run.size() < wanted.size(); ++last) {
            std::ranges::move(text::reduce(without_numbers(*last)), std::back_inserter(run));
        }
        if (run == wanted) {
            return true;
        }
    }
    return false;
}

std::optional<std::string> accepted_in(const std::string& text, const std::string& name,
                                       const Context& context) {
    const auto* accepted = context.part<AcceptedWordings>();
    if (accepted == nullptr || !accepted->by_message.contains(name)) {
        return std::nullopt;
    }
    const Strings sentences = sentences_of(text);
    for (const std::string& wording : accepted->by_message.at(name)) {
        if (is_spoken_in(sentences, wording)) {
            return wording;
        }
    }
    return std::nullopt;
}

}  // namespace

void read_accepted_wordings(const yaml::Value& map, Context& context) {
    auto accepted = std::make_shared<AcceptedWordings>();
    Strings names = names_of_meanings();
    std::ranges::transform(facts_of(context).all, std::back_inserter(names), &Fact::name);
    for (const yaml::Value& entry : map.entries()) {
        // Any other key is the words that `says` has in quotes.
        if (contains(entry.name(), "_") && !is_among(entry.name(), names)) {
            entry.fault_unknown("message", entry.name(), names);
        }
        const Strings& wordings = accepted->by_message[entry.name()] = entry.texts();
        if (std::ranges::any_of(wordings, [](auto& one) { return text::reduce(one).empty(); })) {
            entry.fault("each wording needs a word or a symbol");
        }
    }
    context.keep<AcceptedWordings>(std::move(accepted));
}

Finding accepting_wordings(Finding said, const std::string& name, const Heard& heard,
                           const Context& context) {
    // "Something" is another message in each criterion.
    if (name == "something") {
        std::erase_if(said.evidence.unknowns,
                      [](const Unknown& one) { return one.kind == Unknown::Kind::wording; });
    }
    for (Unknown& unknown : said.evidence.unknowns) {
        if (unknown.kind == Unknown::Kind::wording) {
            if (accepted_in(unknown.words, name, context)) {
                return heard.played->yes();
            }
            unknown.meant = name;
        }
    }
    return said;
}

Finding minding_wordings(Finding unsaid, const std::string& name, const Heard& heard,
                         const Context& context) {
    std::erase_if(unsaid.evidence.unknowns,
                  [](const Unknown& one) { return one.kind == Unknown::Kind::wording; });
    const std::vector<Exchange>& exchanges = heard.played->exchanges;
    for (std::size_t at = heard.from; unsaid.is_yes() && at < exchanges.size(); ++at) {
        if (const auto wording = accepted_in(exchanges[at].reply, name, context)) {
            return heard.played->cannot_tell(
                {.message = "your program used words that the rubric accepts for a message that "
                            "is not due. Your teacher will judge whether they mean it here.",
                 .seen = *wording});
        }
    }
    return unsaid;
}

}  // namespace grader::check::conversation
