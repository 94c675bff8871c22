#include "grader/similarity/index.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <queue>
#include <tuple>
#include <utility>

#include "grader/base/cores.hpp"

namespace grader::similarity {
namespace {

/// The scale of shared weight: this much gives 63% of a score, and four times as much nearly all.
constexpr double weight_scale = 12;
/// The strength of about 15 different statements. A shorter answer scores less in proportion.
constexpr double substantial_size = 70;
/// The most that a print weighs when half of the class holds it: enough only to order low scores.
constexpr float usual_weight = 0.02F;
/// All the usual prints of a pair together are no more evidence than this.
constexpr double most_usual_evidence = 2;
/// Imagined extra answers, all unlike: without them, three copies in a class of four are "usual".
constexpr double unseen_answers = 4;
/// The smaller answer decides most of a score, so that padding a copy gains little.
constexpr double smaller_answer_share = 0.75;
/// What is left of a print that all of one language's few writers hold: they may be one ring.
constexpr double least_language_share = 0.3;
constexpr std::size_t visits_per_candidate = 100;

/// 1 for a print that only a pair holds, nearly 0 when half of the others hold it too, and 0 when
/// they all do.
double rarity(std::size_t holders, std::size_t among) {
    if (holders <= 2) {
        return 1;
    }
    const auto others = static_cast<double>(holders - 2);
    const auto possible = static_cast<double>(among - 2);
    const double half = (possible + unseen_answers) / 2;
    return std::max(usual_weight * (1 - others / possible),
                    1 - std::log(others + 1) / std::log(half + 1));
}

}  // namespace

Index::Index(std::vector<Document> documents, Prints given)
    : held_(documents.size()), totals_(documents.size()), sizes_(documents.size()) {
    std::ranges::sort(given);
    group_holders(documents);
    for (std::size_t at = 0; at < documents.size(); ++at) {
        // Left to grow, the lists would take up to twice the room, and they are most of it.
        const std::size_t count = std::exchange(documents[at].prints, {}).size();
        held_[at].reserve(count);
    }
    weigh(documents, given);
}

/// Merges the documents' sorted prints, which needs no second copy of them.
void Index::group_holders(const std::vector<Document>& documents) {
    using Next = std::pair<Print, std::uint32_t>;
    std::priority_queue<Next, std::vector<Next>, std::greater<>> heads;
    std::vector<std::size_t> taken(documents.size());
    const auto advance = [&](std::uint32_t document) {
        if (taken[document] < documents[document].prints.size()) {
            heads.emplace(documents[document].prints[taken[document]++], document);
        }
    };
    std::size_t total = 0;
    for (std::uint32_t document = 0; document < documents.size(); ++document) {
        total += documents[document].prints.size();
        advance(document);
    }
    holders_.reserve(total);
    while (!heads.empty()) {
        const auto [print, document] = heads.top();
        heads.pop();
        if (prints_.empty() || prints_.back() != print) {
            prints_.push_back(print);
            starts_.push_back(static_cast<std::uint32_t>(holders_.size()));
        }
        holders_.push_back(document);
        advance(document);
    }
    starts_.push_back(static_cast<std::uint32_t>(holders_.size()));
}

/// A print must be rare both in the class and in the answer's language: four Java answers among
/// thirty in Python share much that is merely Java.
void Index::weigh(const std::vector<Document>& documents, const Prints& given) {
    std::map<std::string, std::size_t> numbers;
    std::vector<std::size_t> language_of;
    std::vector<std::size_t> writers;
    for (const Document& document : documents) {
        language_of.push_back(numbers.try_emplace(document.language, numbers.size()).first->second);
        writers.resize(numbers.size());
        ++writers[language_of.back()];
    }
    std::vector<std::size_t> holding;
    for (std::uint32_t group = 0; group < prints_.size(); ++group) {
        const auto holders = holders_of(group);
        const double in_class = rarity(holders.size(), documents.size());
        if (std::ranges::binary_search(given, prints_[group])) {
            continue;
        }
        holding.assign(writers.size(), 0);
        for (const std::uint32_t holder : holders) {
            ++holding[language_of[holder]];
        }
        for (const std::uint32_t holder : holders) {
            const std::size_t language = language_of[holder];
            const double in_language = std::clamp(rarity(holding[language], writers[language]),
                                                  in_class * least_language_share, in_class);
            const float worth = strength_of(prints_[group]) * static_cast<float>(in_language);
            totals_[holder] += worth;
            sizes_[holder] += strength_of(prints_[group]);
            if (worth > 0 && holders.size() > 1) {
                held_[holder].push_back({group, worth});
            }
        }
    }
}

std::span<const std::uint32_t> Index::holders_of(std::size_t group) const {
    return std::span(holders_).subspan(starts_[group], starts_[group + 1] - starts_[group]);
}

double Index::score(std::size_t a, std::size_t b) const {
    double rare = 0;
    double usual = 0;
    const Held* other = held_[b].data();
    const Held* const end = other + held_[b].size();
    for (const Held& held : held_[a]) {
        while (other != end && other->group < held.group) {
            ++other;
        }
        if (other != end && other->group == held.group) {
            const float both = std::min(held.weight, other->weight);
            (both > usual_weight ? rare : usual) += both;
        }
    }
    if (rare + usual == 0) {
        return 0;
    }
    const auto [smaller, larger] = std::minmax(totals_[a], totals_[b]);
    const double size = smaller * std::pow(larger / smaller, 1 - smaller_answer_share);
    const double likeness = std::min(1.0, (rare + usual) / size);
    const double evidence =
        1 - std::exp(-(rare + std::min(usual, most_usual_evidence)) / weight_scale);
    const double substance = std::min(1.0, std::min(sizes_[a], sizes_[b]) / substantial_size);
    return std::round(likeness * evidence * substance * 1e4) / 1e4;
}

bool Index::is_unusual(std::size_t document, Print print) const {
    const std::vector<Held>& all = held_[document];
    const auto print_of = [&](const Held& held) { return prints_[held.group]; };
    const auto found = std::ranges::lower_bound(all, print, {}, print_of);
    return found != all.end() && print_of(*found) == print && found->weight > usual_weight;
}

/// Visits the holders of the document's rarest prints, up to a budget.
std::vector<std::uint32_t> Index::candidates(std::uint32_t document, std::size_t wanted) const {
    // All zeros between calls: making one for each document would take quadratic time.
    thread_local std::vector<float> tally;
    tally.resize(held_.size());
    std::vector<Held> rarest = held_[document];
    std::ranges::stable_sort(rarest, std::greater(), &Held::weight);
    std::size_t budget = wanted * visits_per_candidate;
    std::vector<std::uint32_t> met(budget);
    std::size_t met_count = 0;
    for (auto held = rarest.begin(); held != rarest.end() && budget > 0; ++held) {
        const auto holders = holders_of(held->group);
        const std::size_t visits = std::min({holders.size(), budget, wanted * 10});
        budget -= visits;
        // Of a long run, those from this document on: everyone in a large ring is met by someone.
        auto place = std::ranges::lower_bound(holders, document);
        for (std::size_t step = 1; step < visits; ++step) {
            if (++place == holders.end()) {
                place = holders.begin();
            }
            // No branch, as whether it was met before cannot be foreseen.
            met[met_count] = *place;
            met_count += tally[*place] == 0 ? 1 : 0;
            tally[*place] += held->weight;
        }
    }
    // The best so far, with the least of them on top. Few of the rest get past it.
    using Ranked = std::pair<double, std::uint32_t>;
    std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> best;
    for (const std::uint32_t other : std::span(met).first(met_count)) {
        const Ranked ranked(std::exchange(tally[other], 0) / std::sqrt(totals_[other]),
                            other - document);
        if (best.size() < wanted || ranked > best.top()) {
            best.push(ranked);
        }
        if (best.size() > wanted) {
            best.pop();
        }
    }
    std::vector<std::uint32_t> kept;
    for (; !best.empty(); best.pop()) {
        kept.push_back(best.top().second + document);
    }
    return kept;
}

std::vector<Scored> Index::closest(std::size_t count, std::size_t per_document,
                                   double min_score) const {
    const auto rank = [](const Scored& pair) { return std::tuple(-pair.score, pair.a, pair.b); };
    const std::size_t wanted = std::max<std::size_t>(2 * per_document, 40);
    std::vector<Scored> pairs;
    std::mutex mutex;
    share_among_cores(count, [&](std::size_t at) {
        const auto document = static_cast<std::uint32_t>(at);
        std::vector<Scored> own;
        for (const std::uint32_t other : candidates(document, wanted)) {
            const double likeness = score(document, other);
            if (likeness > 0 && likeness >= min_score) {
                own.push_back({std::min(document, other), std::max(document, other), likeness});
            }
        }
        std::ranges::sort(own, {}, rank);
        own.resize(std::min(own.size(), per_document));
        const std::lock_guard lock(mutex);
        pairs.insert(pairs.end(), own.begin(), own.end());
    });
    std::ranges::sort(pairs, {}, rank);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
}

}  // namespace grader::similarity
