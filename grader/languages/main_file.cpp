#include <re2/re2.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "grader/languages/candidates.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/syntax/syntax.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::languages {
namespace {

struct Ranked {
    Candidate candidate;
    std::set<std::string> loads;  ///< The stems of the answer's other files that it brings in.
    bool starts = false;
    bool is_loaded = false;
    int score = 0;

    std::size_t size() const { return candidate.file->content.size(); }
};

std::set<std::string> stems_loaded_by(const Candidate& candidate,
                                      const std::set<std::string>& stems) {
    std::set<std::string> loaded;
    for (const std::string& stem : candidate.language->loads(candidate.file->content)) {
        if (stems.contains(stem) && stem != stem_of(candidate.path)) {
            loaded.insert(stem);
        }
    }
    return loaded;
}

/// What versions of one file have in common: "game" for "Game v2 (1)".
std::string family_of(const std::string& path) {
    static const RE2 version(R"((?:v(?:ersion)?\s*)?\d+|[^a-z])");
    std::string family = lower(stem_of(path));
    RE2::GlobalReplace(&family, version, "");
    return family + extension_of(path);
}

bool is_later_version(const std::string& path, const std::string& other) {
    const auto number = [](const std::string& name) {
        static const RE2 letters(R"(\D+)");
        std::string digits = " " + stem_of(name) + " ";
        RE2::GlobalReplace(&digits, letters, " ");
        return digits;
    };
    return strverscmp(number(path).c_str(), number(other).c_str()) > 0;
}

int score_of(const Ranked& file, std::size_t largest, bool superseded) {
    const std::string& path = file.candidate.path;
    const std::string stem = lower(stem_of(path));
    // An editor's "Hello, world" often lies beside the real work, under the likeliest name.
    const bool is_stub = file.loads.empty() && file.size() * 4 < largest;
    int score = 0;
    score += text::is_listed(stem, "main_file_name") ? 20 : 0;
    score += contains(stem, "final") ? 25 : 0;
    score += file.loads.empty() ? 0 : 10;
    score -= looks_set_aside(path) || stem == "setup" ? 50 : 0;
    score -= is_stub ? 35 : 0;
    score -= superseded ? 22 : 0;
    return score - static_cast<int>(std::ranges::count(path, '/'));
}

std::vector<Ranked> with_links(const std::vector<Candidate>& candidates) {
    std::set<std::string> stems;
    for (const Candidate& candidate : candidates) {
        stems.insert(stem_of(candidate.path));
    }
    std::vector<Ranked> files;
    std::set<std::string> loaded;
    for (const Candidate& candidate : candidates) {
        files.push_back({candidate, stems_loaded_by(candidate, stems),
                         candidate.language->has_entry_point(candidate.file->content)});
        if (files.back().starts && !looks_set_aside(candidate.path)) {
            loaded.insert(files.back().loads.begin(), files.back().loads.end());
        }
    }
    for (Ranked& file : files) {
        file.is_loaded = loaded.contains(stem_of(file.candidate.path));
    }
    return files;
}

/// Drops the files that fail the test, unless all do.
template <typename Test>
void prefer(std::vector<Ranked>& files, Test test) {
    if (std::ranges::any_of(files, test)) {
        std::erase_if(files, [&](const Ranked& file) { return !test(file); });
    }
}

}  // namespace

std::vector<Candidate> likely_main_files(const std::vector<Candidate>& candidates) {
    if (candidates.size() < 2) {
        return candidates;
    }
    std::vector<Ranked> files = with_links(candidates);
    // A file of functions alone is the answer when all that runs it is the student's own test.
    const bool only_trials_start = std::ranges::none_of(files, [](const Ranked& file) {
        return file.starts && !contains(lower(stem_of(file.candidate.path)), "test");
    });
    const syntax::Syntax* syntax = candidates.front().language->syntax();
    if (!only_trials_start || syntax == nullptr || !syntax->table().is_script) {
        prefer(files, [](const Ranked& file) { return file.starts; });
    }
    prefer(files, [](const Ranked& file) { return !file.is_loaded; });

    std::size_t largest = 0;
    std::map<std::string, std::string> latest;
    for (const Ranked& file : files) {
        const std::string& path = file.candidate.path;
        largest = std::max(largest, file.size());
        std::string& best = latest.try_emplace(family_of(path), path).first->second;
        best = is_later_version(path, best) ? path : best;
    }
    for (Ranked& file : files) {
        const std::string& path = file.candidate.path;
        file.score = score_of(file, largest, is_later_version(latest[family_of(path)], path));
    }
    std::ranges::stable_sort(files, std::greater(),
                             [](const Ranked& file) { return std::pair(file.score, file.size()); });
    std::vector<Candidate> ranked;
    std::ranges::transform(files, std::back_inserter(ranked), &Ranked::candidate);
    return ranked;
}

}  // namespace grader::languages
