#include "grader/authoring/learning/lessons.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/authoring/yaml_text.hpp"
#include "grader/base/error.hpp"
#include "grader/text/phrases.hpp"

namespace grader::authoring {
namespace {

/// The longest stretch with no number, bracket or stop in it, as those differ from run to run.
std::string steadiest_stretch(std::string words) {
    static const RE2 breaks(R"([(\[][^)\]]*[)\]]|[\d#:?!.,=>]+)");
    RE2::GlobalReplace(&words, breaks, "\n");
    std::string longest;
    for (const std::string& stretch : lines_of(words)) {
        if (text::words_of(stretch).size() > text::words_of(longest).size()) {
            longest = trim(stretch);
        }
    }
    return longest;
}

/// With no list of its own, a thing is known by its name, and must stay so.
void extend_from_name(RubricText& rubric, const KeyPath& list, const std::string& name,
                      const std::string& words) {
    if (rubric.find(list) == nullptr) {
        rubric.extend(list, scalar(replace_all(name, "_", " ")));
    }
    rubric.extend(list, words);
}

void learn_label(RubricText& rubric, const std::string& name, const std::string& words) {
    if (rubric.find({"inputs", name}) != nullptr) {
        throw InputError(fmt::format(
            "`{}` is also one of the rubric's inputs, so it can have no other labels", name));
    }
    const yaml::Node* value = rubric.find({"values", name});
    const bool is_map = value != nullptr && value->kind == yaml::Node::Kind::map;
    extend_from_name(rubric, is_map ? KeyPath{"values", name, "labelled"} : KeyPath{"values", name},
                     name, words);
}

void add_extra_input(RubricText& rubric, const std::string& words,
                     const std::optional<std::string>& reply) {
    if (!reply) {
        throw InputError("choose what this question asks for, or give a reply to type at it");
    }
    std::string name = "extra";
    for (int number = 2;
         rubric.find({"inputs", name}) != nullptr || rubric.find({"values", name}) != nullptr;
         ++number) {
        name = fmt::format("extra_{}", number);
    }
    rubric.set({"inputs", name},
               fmt::format("{{asked: [{}], usually: {}, optional: true}}", words, scalar(*reply)));
}

void require_in(const RubricText& rubric, const std::string& key, const std::string& name) {
    if (rubric.find({key, name}) == nullptr) {
        throw InputError(fmt::format("the rubric has no `{}` among its {}", name, key));
    }
}

}  // namespace

std::string words_to_keep(const Unknown& unknown) {
    switch (unknown.kind) {
    case Unknown::Kind::prompt:
    case Unknown::Kind::label:
        return steadiest_stretch(unknown.words);
    default:
        return replace_all(std::string(trim(unknown.words)), "\n", " ");
    }
}

void learn_words(RubricText& rubric, const Unknown& unknown,
                 const std::optional<std::string>& reply) {
    const std::string words = scalar(unknown.words);
    const std::string& meant = unknown.meant;
    if (meant.empty() && unknown.kind != Unknown::Kind::prompt) {
        throw InputError("say what these words stand for");
    }
    switch (unknown.kind) {
    case Unknown::Kind::wording:
        rubric.extend({"wordings", meant}, words);
        break;
    case Unknown::Kind::fact:
        require_in(rubric, "facts", meant);
        rubric.extend({"facts", meant, "say"}, words);
        break;
    case Unknown::Kind::label:
        learn_label(rubric, meant, words);
        break;
    case Unknown::Kind::prompt:
        if (meant.empty()) {
            add_extra_input(rubric, words, reply);
        } else {
            require_in(rubric, "inputs", meant);
            extend_from_name(rubric, {"inputs", meant, "asked"}, meant, words);
        }
        break;
    case Unknown::Kind::type:
        rubric.extend({"classes", meant, "also"}, words);
        break;
    case Unknown::Kind::member:
        const std::size_t dot = meant.rfind('.');
        // One that is of no class is a subprogram.
        rubric.extend(dot == std::string::npos ? KeyPath{"subprograms", meant, "also"}
                                               : KeyPath{"classes", meant.substr(0, dot), "members",
                                                         meant.substr(dot + 1)},
                      words);
        break;
    }
}

void keep_precedent(RubricText& rubric, const std::string& criterion,
                    const rubric::Precedent& precedent) {
    Strings said;
    for (const auto& [meant, words] : precedent.said) {
        said.push_back(scalar(meant) + ": " + scalar(words));
    }
    const std::string key = said.empty() ? "program" : "said";
    const std::string about =
        said.empty() ? '"' + precedent.program + '"' : "{" + join(said, ", ") + "}";
    const std::string entry =
        fmt::format("{{{}: {}, gets: {}%}}", key, about, format_number(precedent.share * 100));
    KeyPath list = rubric.path_of(criterion, {"decided"});
    const yaml::Node* kept = rubric.find(list);
    for (std::size_t at = 0; kept != nullptr && at < kept->items.size(); ++at) {
        const yaml::Node* earlier = value_of(kept->items[at], key);
        if (earlier != nullptr && flow_text(*earlier) == flow_text(parsed_yaml(about))) {
            list.push_back(std::to_string(at));
            rubric.set(list, entry);
            return;
        }
    }
    rubric.extend(list, entry);
}

}  // namespace grader::authoring
