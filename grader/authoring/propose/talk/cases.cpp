#include "grader/authoring/propose/talk/cases.hpp"

#include <cmath>

#include "grader/authoring/propose/talk/scenes.hpp"

namespace grader::authoring::proposing {
namespace {

double cost_of(const Talk& talk, const Code& code, const Scene& scene) {
    const bool has_rounds =
        !talk.pools.empty() && std::ranges::any_of(talk.inputs, &Input::repeats);
    double cost =
        scene.chance == talk.chance ? 0 : 0.7 + 0.2 * static_cast<double>(scene.chance.size());
    for (const std::size_t branch : scene.all_taken) {
        // A game should go several ways, but a sum is plainest with no extras.
        cost += code.branches[branch].skips ? 0 : has_rounds ? 0.1 : 1;
    }
    // A program may rightly object to a guess that it has had already.
    const std::set<std::pair<std::size_t, std::string>> different(scene.typed.begin(),
                                                                  scene.typed.end());
    cost += 0.5 * static_cast<double>(scene.typed.size() - different.size());
    // A list of one or two has no middle.
    const auto listed = std::ranges::count_if(
        scene.typed, [&](auto& one) { return talk.inputs[one.first].repeats; });
    cost += talk.pools.empty() && scene.is_over && listed > 0 && listed < 3
                ? 1.5 * static_cast<double>(3 - listed)
                : 0;
    for (const auto& [index, value] : scene.typed) {
        const Input& input = talk.inputs[index];
        const double number = parse_number(value).value_or(2);
        const bool is_usual = input.repeats
                                  ? is_among(value, input.usually)
                                  : !input.usually.empty() && value == input.usually.front();
        cost += (input.repeats ? 0.6 : 0) + (is_usual ? 0 : 0.2);
        // Nothing, one, and the ends of a range hide mistakes or bring others.
        if (input.kind == Input::Kind::number && input.edges.size() <= 2) {
            cost += number <= 0 ? 4 : number == 1 ? 0.7 : is_among(value, input.edges) ? 0.5 : 0;
        }
    }
    return cost;
}

/// Whether the one number in which two scenes differ is greater in the second.
bool rises(const Scene& from, const Scene& to) {
    const auto sum = [](const Scene& scene) {
        double total = 0;
        for (const auto& one : scene.typed) {
            total += parse_number(one.second).value_or(0);
        }
        for (const std::string& draw : scene.chance) {
            total += parse_number(draw).value_or(0);
        }
        return total;
    };
    return sum(to) > sum(from);
}

}  // namespace

Cases::Cases(const Talk& talk, const Code& code) : talk_(talk) {
    std::map<std::string, Case> found;
    std::map<const Scene*, double> costs;
    for (const Scene& scene : talk.scenes) {
        ordered_.push_back(&scene);
        costs[&scene] = cost_of(talk, code, scene);
        const auto note = [&](const std::string& key, const std::string& words) {
            Case& one = found[key];
            if (one.scenes.empty()) {
                one.name = key;
                weigh(one.weights, terms_of(words), 1);
            }
            one.scenes.insert(&scene);
            return &one;
        };
        for (const std::size_t index : scene.taken) {
            Case* one = note("branch " + std::to_string(index), "");
            if (one->branches.insert(index).second) {
                weigh(one->weights, code.branches[index].terms, 0.6);
                weigh(one->hints, code.branches[index].hints, 0.45);
                one->sets.insert(code.branches[index].sets.begin(),
                                 code.branches[index].sets.end());
                one->is_extra =
                    std::ranges::count(code.branches, std::optional(index), &Branch::skips) > 0;
            }
        }
        std::map<std::size_t, std::string> latest;
        for (const auto& [index, value] : scene.typed) {
            latest[index] = value;
        }
        for (const auto& [index, value] : latest) {
            const Input& input = talk.inputs[index];
            const std::string name = input.value_of(value);
            if (!input.choices.empty() && name != "no" && !input.is_aside) {
                note(input.name + " " + value, name == "yes" ? input.name : name);
            }
        }
        for (const std::string& line : scene.lines) {
            const std::string wording = text::wording_of(line);
            note("line " + wording, wording);
        }
    }
    // What is always asked or shown tells no case from another.
    Terms common;
    for (const Input& input : talk.inputs) {
        common.merge(input.choices.size() == 2 && input.choices.back().name == "yes"
                         ? Terms{}
                         : terms_of(input.name));
    }
    for (const auto& [key, one] : found) {
        if (key.starts_with("line ") && one.scenes.size() == talk.scenes.size()) {
            common.merge(terms_of(key.substr(5)));
        }
    }
    for (auto& [key, one] : found) {
        for (auto& [term, weight] : one.weights) {
            weight *= common.contains(term) ? 0.25 : 1;
        }
        const auto same = std::ranges::find(cases_, one.scenes, &Case::scenes);
        if (same != cases_.end()) {
            for (const auto& [term, weight] : one.weights) {
                same->weights[term] = std::max(same->weights[term], weight);
            }
            same->branches.merge(one.branches);
            same->sets.merge(one.sets);
            same->hints.merge(one.hints);
            same->is_extra = same->is_extra || one.is_extra;
        } else if (one.scenes.size() < talk.scenes.size()) {
            cases_.push_back(std::move(one));
        }
    }
    std::ranges::stable_sort(ordered_, {}, [&](const Scene* scene) { return costs[scene]; });
}

std::vector<const Case*> Cases::named_in(const Title& title, double enough) const {
    std::vector<Weights> things;
    std::ranges::transform(cases_, std::back_inserter(things), &Case::weights);
    std::vector<const Case*> named;
    for (const std::size_t index : spoken_of(title, things, enough)) {
        named.push_back(&cases_[index]);
    }
    return named;
}

Scenes Cases::plainest(const SceneTest& test) const {
    Scenes passing;
    std::ranges::copy_if(ordered_, std::back_inserter(passing),
                         [&](const Scene* scene) { return test(*scene); });
    return passing;
}

const Scene* Cases::nearest(const Scene& scene, const SceneTest& test) const {
    const Scenes others = plainest(test);
    const auto best = std::ranges::min_element(others, {}, [&](const Scene* other) {
        const double apart = distance(scene, *other);
        return std::ceil(apart) +
               (other->chance == scene.chance && talk_.pools.empty() ? 0.01 * apart : 0) +
               (other->chance == scene.chance ? 0 : 0.1) +
               (other->is_over == scene.is_over ? 0 : 3);
    });
    return best == others.end() ? nullptr : *best;
}

std::vector<std::pair<const Scene*, const Scene*>> Cases::edges(const SceneTest& test) const {
    constexpr std::size_t most_tried = 80;
    Scenes inside = plainest(test);
    inside.resize(std::min(inside.size(), most_tried));
    const Scenes outside = plainest([&](const Scene& scene) { return !test(scene); });
    std::map<bool, std::pair<const Scene*, const Scene*>> found;
    for (const Scene* scene : inside) {
        for (const Scene* other : found.size() < 2 ? outside : Scenes{}) {
            const bool is_number =
                std::ranges::equal(scene->typed, other->typed, [&](auto& one, auto& two) {
                    return one == two || talk_.inputs[one.first].kind == Input::Kind::number;
                });
            if (is_number && distance(*scene, *other) < 1) {
                found.try_emplace(rises(*scene, *other), scene, other);
            }
        }
    }
    std::vector<std::pair<const Scene*, const Scene*>> pairs;
    pairs.reserve(found.size());
    for (const auto& entry : found) {
        pairs.push_back(entry.second);
    }
    return pairs;
}

void Cases::note_path(Idea& idea, const Scene& scene) const {
    for (const Case& one : cases_) {
        if (one.scenes.contains(&scene)) {
            idea.rests_on.insert(one.name);
        }
    }
    if (scene.before) {
        const auto& [index, value] = scene.typed.back();
        const bool gives_up = talk_.inputs[index].is_aside || (value == talk_.inputs[index].ender &&
                                                               !is_among(value, scene.chance));
        idea.rests_on.insert(gives_up ? "giving up" : "rounds");
        note_path(idea, talk_.scenes[*scene.before]);
    }
}

}  // namespace grader::authoring::proposing
