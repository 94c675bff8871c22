#include "grader/similarity/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>

#include "grader/base/cores.hpp"
#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/intake/intake.hpp"
#include "grader/similarity/alignment.hpp"
#include "grader/similarity/authors.hpp"
#include "grader/similarity/index.hpp"
#include "grader/store/alias.hpp"
#include "grader/store/disguise.hpp"
#include "grader/store/record.hpp"

namespace grader::similarity {
namespace {

constexpr int most_per_answer = 1000;

void check_options(const fs::path& results, const Options& options) {
    if (!(options.min_score >= 0 && options.min_score <= 1)) {
        throw InputError("--min-score must be from 0 to 1, such as 0.5");
    }
    if (options.per_answer < 1 || options.per_answer > most_per_answer) {
        throw InputError(fmt::format("--per-answer must be from 1 to {}", most_per_answer));
    }
    if (!options.unmarked && !store::Record::exists(results)) {
        throw InputError(
            fmt::format("{}: is not a results folder; give the folder that `grader mark -o` wrote, "
                        "or add --unmarked for a folder or archive of answers",
                        results.string()));
    }
    std::vector<fs::path> classes{results};
    for (const fs::path& path : options.earlier) {
        std::error_code ignored;
        if (std::ranges::any_of(classes, [&](const fs::path& seen) {
                return fs::equivalent(seen, path, ignored);
            })) {
            throw InputError(
                fmt::format("{}: this class is given twice, so every answer would "
                            "match itself; give --earlier another class",
                            path.string()));
        }
        classes.push_back(path);
    }
}

/// The last part of the path, numbered if another class has it.
std::string class_label(const fs::path& path, const Strings& used) {
    const fs::path whole = fs::absolute(path).lexically_normal();
    const std::string name = (whole.has_filename() ? whole : whole.parent_path()).filename();
    std::string label = name;
    for (int number = 2; std::ranges::find(used, label) != used.end(); ++number) {
        label = fmt::format("{}-{}", name, number);
    }
    return label;
}

std::vector<Author> earlier_authors(const std::vector<fs::path>& classes) {
    std::vector<Author> all;
    Strings labels;
    for (const fs::path& path : classes) {
        labels.push_back(class_label(path, labels));
        for (Author& author :
             store::Record::exists(path) ? marked_authors(path) : unmarked_authors(path)) {
            author.id = labels.back() + '/' + author.id;
            author.real_id = author.id;
            all.push_back(std::move(author));
        }
    }
    return all;
}

/// Gives earlier authors aliases, and hides every class's names in everyone's work.
void disguise(std::vector<Author>& own, std::vector<Author>& earlier, const store::Record& record,
              const std::vector<fs::path>& classes) {
    Strings all = record.known_names();
    for (const fs::path& path : classes) {
        if (store::Record::exists(path)) {
            append(all, store::Record(path).known_names());
            continue;
        }
        for (const intake::Entry& entry : intake::read_class({path}).entries) {
            append(all, {entry.person.id, entry.person.name});
        }
    }
    const Scheme scheme = record.scheme();
    const auto names = std::make_shared<const store::Names>(all, scheme);
    for (Author& author : earlier) {
        author.id =
            author.id.substr(0, author.id.find('/') + 1) + store::alias_of(scheme.id, author.id);
    }
    for (std::vector<Author>* authors : {&own, &earlier}) {
        for (Author& author : *authors) {
            author.load = [load = author.load, names, alias = author.id, known = authors == &own] {
                Answer answer = load();
                Strings paths;
                for (const File& file : answer.files) {
                    paths.push_back(file.path);
                }
                const store::Disguise hider(
                    known ? store::StudentSummary{} : store::StudentSummary{answer.id, answer.name},
                    paths, names);
                for (File& file : answer.files) {
                    file = {hider.path(file.path), hider.text(std::move(file.content))};
                }
                answer.name = alias;
                return answer;
            };
        }
    }
}

Document document_of(const Answer& answer) {
    try {
        return {answer.language, prints_of(normal_form_of(answer.language, answer.files))};
    } catch (const GraderFault&) {
        return {};  // Too tangled to parse: it is named as left out, and the rest are compared.
    }
}

}  // namespace

struct Comparison::State {
    std::vector<Author> authors;                 ///< Numbered as in the index: this class's first.
    std::map<std::string, std::size_t> numbers;  ///< By shown id and by real id.
    std::size_t compared = 0;
    Strings left_out;
    std::optional<Index> index;
    std::vector<Pair> pairs;

    /// Returns the ids of those with nothing to compare.
    Strings add(std::vector<Author> more, std::vector<Document>& documents) {
        std::vector<Document> read(more.size());
        share_among_cores(more.size(),
                          [&](std::size_t at) { read[at] = document_of(more[at].load()); });
        Strings without_code;
        for (std::size_t at = 0; at < more.size(); ++at) {
            Author& author = more[at];
            Document& document = read[at];
            if (document.prints.empty()) {
                without_code.push_back(author.id);
            } else {
                numbers.emplace(author.id, authors.size());
                numbers.emplace(author.real_id, authors.size());
                documents.push_back(std::move(document));
                authors.push_back(std::move(author));
            }
        }
        return without_code;
    }

    std::size_t number_of(const std::string& id) const {
        const auto found = numbers.find(id);
        if (found == numbers.end()) {
            throw InputError(
                fmt::format("no answer of '{}' was compared; use an id that "
                            "`grader similar` lists",
                            id));
        }
        return found->second;
    }

    Answer answer(std::size_t number) const {
        Answer loaded = authors[number].load();
        loaded.id = authors[number].id;
        return loaded;
    }
};

Comparison::Comparison(const fs::path& results, const Options& options) {
    check_options(results, options);
    Prints given;
    for (const fs::path& path : options.starter) {
        const Prints more = starter_prints(path);
        given.insert(given.end(), more.begin(), more.end());
    }
    std::vector<Author> earlier = earlier_authors(options.earlier);

    const auto state = std::make_shared<State>();
    std::vector<Document> documents;
    const bool marked = store::Record::exists(results);
    std::vector<Author> own = marked ? marked_authors(results) : unmarked_authors(results);
    if (marked && options.disguise_earlier && !earlier.empty()) {
        if (const store::Record record(results); record.rules().anonymous) {
            disguise(own, earlier, record, options.earlier);
        }
    }
    state->left_out = state->add(std::move(own), documents);
    state->compared = documents.size();
    state->add(std::move(earlier), documents);

    const Index& index = state->index.emplace(std::move(documents), std::move(given));
    const std::vector<Scored> closest =
        index.closest(state->compared, options.per_answer, options.min_score);
    state->pairs.reserve(closest.size());
    for (const Scored& pair : closest) {
        state->pairs.push_back({state->authors[pair.a].id, state->authors[pair.b].id, pair.score});
    }
    state_ = state;
}

const std::vector<Pair>& Comparison::pairs() const {
    return state_->pairs;
}

std::size_t Comparison::compared() const {
    return state_->compared;
}

const Strings& Comparison::left_out() const {
    return state_->left_out;
}

SideBySide Comparison::side_by_side(const std::string& a, const std::string& b) const {
    const std::size_t first = state_->number_of(a);
    const std::size_t second = state_->number_of(b);
    const Index& index = *state_->index;
    SideBySide view{state_->answer(first), state_->answer(second), index.score(first, second)};
    view.matches = matches_between(view.a, view.b, [&](Print print) {
        return index.is_unusual(first, print) && index.is_unusual(second, print);
    });
    return view;
}

}  // namespace grader::similarity
