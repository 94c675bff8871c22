#include "grader/authoring/cases.hpp"

#include <fmt/core.h>

#include <map>

#include "grader/authoring/draft.hpp"
#include "grader/authoring/names.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/base/assets.hpp"
#include "grader/base/error.hpp"

namespace grader::authoring {
namespace {

constexpr std::size_t most_cases = 10'000;
constexpr std::size_t largest_case = 16U << 20U;

struct CasePair {
    fs::path input;
    fs::path output;
};

using CasePairs = std::map<std::string, CasePair, NaturalOrder>;

void add_case_file(CasePairs& pairs, const fs::path& folder, const fs::path& file) {
    const std::string ending = lower(file.extension().string());
    if (ending != ".in" && ending != ".out" && ending != ".ans") {
        return;
    }
    const std::string name = file.lexically_relative(folder).replace_extension();
    CasePair& pair = pairs[plain_name(name)];
    fs::path& place = ending == ".in" ? pair.input : pair.output;
    if (!place.empty() && read_file(place, largest_case) != read_file(file, largest_case)) {
        throw InputError(
            fmt::format("{}: it differs from {}, which is for the same case; remove one",
                        file.string(), place.string()));
    }
    place = file;
    if (pairs.size() > most_cases) {
        throw InputError(fmt::format("{}: more than {} cases; split them between rubrics",
                                     folder.string(), most_cases));
    }
}

void require_whole_pairs(const CasePairs& pairs) {
    Strings faults;
    for (const auto& [name, pair] : pairs) {
        if (pair.input.empty()) {
            faults.push_back(fmt::format("{}: no input goes with it; add {}.in, empty if need be",
                                         pair.output.string(), name));
        } else if (pair.output.empty()) {
            faults.push_back(fmt::format("{}: no output goes with it; add {}.out or {}.ans",
                                         pair.input.string(), name, name));
        }
    }
    if (!faults.empty()) {
        throw InputError(join(faults, "\n"));
    }
}

CasePairs cases_in(const fs::path& folder) {
    CasePairs pairs;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename();
        std::error_code ignored;
        if (name.starts_with('.') || name == "__MACOSX") {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(ignored)) {
            add_case_file(pairs, folder, entry->path());
        }
    }
    if (error || pairs.empty()) {
        throw InputError(fmt::format("{}: {}; give a folder that holds pairs NAME.in and NAME.out",
                                     folder.string(), error ? error.message() : "no cases"));
    }
    // `a.out` is usually a compiled program.
    if (const auto stray = pairs.find("a");
        pairs.size() > 1 && stray != pairs.end() && stray->second.input.empty()) {
        pairs.erase(stray);
    }
    require_whole_pairs(pairs);
    return pairs;
}

}  // namespace

Files rubric_from_cases(const std::string& id, const fs::path& folder) {
    const CasePairs pairs = cases_in(folder);
    std::string rubric = fmt::format(fmt::runtime(asset("authoring/assets/new/from_cases.yaml.in")),
                                     fmt::arg("id", scalar(id)), fmt::arg("total", pairs.size()));
    Files files;
    for (const auto& [name, pair] : pairs) {
        const std::string input = "cases/" + name + ".in";
        const std::string output = "cases/" + name + ".out";
        files.push_back({input, read_file(pair.input, largest_case)});
        files.push_back({output, read_file(pair.output, largest_case)});
        rubric += fmt::format(fmt::runtime(asset("authoring/assets/new/case.yaml.in")),
                              fmt::arg("id", scalar(replace_all(name, "/", "-"))),
                              fmt::arg("title", scalar("Case " + name)),
                              fmt::arg("input", scalar(input)), fmt::arg("output", scalar(output)));
    }
    files.push_back({rubric_name, rubric});
    return files;
}

}  // namespace grader::authoring
