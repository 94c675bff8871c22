#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/facts/facts.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check {
namespace {

constexpr std::size_t longest_wording = 24;

std::string read_word(const std::string& text, const yaml::Value& where) {
    const Strings words = text::words_of(text);
    if (words.size() != 1) {
        where.fault(fmt::format("`{}` must be one word", text));
        return text;
    }
    return words[0];
}

Strings read_words(const yaml::Value& list) {
    Strings words;
    for (const yaml::Value& item : list.items()) {
        words.push_back(read_word(item.text("x"), item));
    }
    return words;
}

std::vector<Strings> read_wordings(const yaml::Value& list, text::Vocabulary& vocabulary) {
    std::vector<Strings> wordings;
    for (const yaml::Value& item : list.items()) {
        Strings words = text::words_of(item.text("x"));
        std::erase_if(words, [](auto& word) { return text::is_listed(word, "label_joiners"); });
        if (words.empty() || words.size() > longest_wording) {
            item.fault(fmt::format("a wording needs from 1 to {} words", longest_wording));
        }
        vocabulary.add_known(words);
        wordings.push_back(std::move(words));
    }
    return wordings;
}

Fact read_fact(const yaml::Value& value, text::Vocabulary& vocabulary) {
    yaml::Fields fields(value);
    Fact fact{.name = value.name()};
    std::string key = "say";
    const yaml::Value list = fields.optional("list");
    if (fields.optional("number_after")) {
        fact.kind = Fact::Kind::number;
        key = "number_after";
    } else if (list) {
        fact.kind = Fact::Kind::list;
        fact.items = read_words(list);
        vocabulary.add_known(fact.items);
        key = "under";
    } else {
        fact.doubtful = read_wordings(fields.optional("maybe"), vocabulary);
    }
    const yaml::Value wordings = fields.required(key);
    fact.wordings = read_wordings(wordings, vocabulary);
    if (fact.wordings.empty()) {
        wordings.fault("give at least one wording");
    } else {
        fact.example = wordings.texts().front();
    }
    return fact;
}

}  // namespace

const Facts& facts_of(const Context& context) {
    static const Facts none;
    const auto* facts = context.part<Facts>();
    return facts != nullptr ? *facts : none;
}

void read_synonyms(const yaml::Value& value, Context& context) {
    auto facts = std::make_shared<Facts>();
    for (const yaml::Value& entry : value.entries()) {
        facts->vocabulary.add_synonyms(read_word(entry.name(), entry), read_words(entry));
    }
    context.keep<Facts>(facts);
}

void read_facts(const yaml::Value& value, Context& context) {
    auto facts = std::make_shared<Facts>(facts_of(context));
    for (const yaml::Value& entry : value.entries()) {
        facts->all.push_back(read_fact(entry, facts->vocabulary));
    }
    context.keep<Facts>(facts);
}

const Fact* read_fact_name(const std::string& name, const yaml::Value& where,
                           const Context& context, std::optional<bool> is_message) {
    Strings names;
    for (const Fact& fact : facts_of(context).all) {
        if (fact.name != name) {
            names.push_back(fact.name);
        } else if (!is_message || *is_message == (fact.kind == Fact::Kind::message)) {
            return &fact;
        } else {
            where.fault(fmt::format(*is_message
                                        ? fmt::runtime("`{}` is not a message; use `shows` for it")
                                        : fmt::runtime("`{}` is a message; use `says` for it"),
                                    name));
            return nullptr;
        }
    }
    where.fault_unknown("fact", name, names);
    return nullptr;
}

}  // namespace grader::check
