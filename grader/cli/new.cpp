#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "grader/authoring/draft.hpp"
#include "grader/authoring/starter.hpp"
#include "grader/base/assets.hpp"
#include "grader/base/disk.hpp"
#include "grader/base/error.hpp"
#include "grader/base/file.hpp"
#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/commands.hpp"

namespace grader::cli {
namespace {

constexpr std::size_t most_cases = 10'000;
constexpr std::size_t largest_case = 16U << 20U;

struct CasePair {
    fs::path input;
    fs::path output;
};

/// Case 2 comes before case 10.
struct NaturalOrder {
    bool operator()(const std::string& first, const std::string& second) const {
        return strverscmp(first.c_str(), second.c_str()) < 0;
    }
};

using CasePairs = std::map<std::string, CasePair, NaturalOrder>;

std::string yaml_quoted(const std::string& text) {
    return "'" + replace_all(text, "'", "''") + "'";
}

/// Fit for an id and for a file's name.
std::string plain_name(const std::string& name) {
    return replace_all(replace_all(printable(name), "\n", " "), "\t", " ");
}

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

/// The rubric comes last.
Files rubric_from_cases(const std::string& id, const CasePairs& pairs) {
    std::string rubric = fmt::format(fmt::runtime(asset("cli/assets/new/from_cases.yaml.in")),
                                     fmt::arg("id", id), fmt::arg("total", pairs.size()));
    Files files;
    for (const auto& [name, pair] : pairs) {
        const std::string input = "cases/" + name + ".in";
        const std::string output = "cases/" + name + ".out";
        files.push_back({input, read_file(pair.input, largest_case)});
        files.push_back({output, read_file(pair.output, largest_case)});
        rubric += fmt::format(fmt::runtime(asset("cli/assets/new/case.yaml.in")),
                              fmt::arg("id", yaml_quoted(replace_all(name, "/", "-"))),
                              fmt::arg("title", yaml_quoted("Case " + name)),
                              fmt::arg("input", yaml_quoted(input)),
                              fmt::arg("output", yaml_quoted(output)));
    }
    files.push_back({"rubric.yaml", rubric});
    return files;
}

Files starter_rubric(const std::string& id) {
    return {{"reference.py", std::string(asset("cli/assets/new/reference.py"))},
            {"rubric.yaml", fmt::format(fmt::runtime(asset("cli/assets/new/rubric.yaml.in")),
                                        fmt::arg("id", id))}};
}

/// A folder stands for its text files.
Strings transcript_files(const Strings& paths) {
    Strings all;
    for (const std::string& path : paths) {
        std::error_code not_a_folder;
        Strings found;
        for (const auto& entry : fs::directory_iterator(path, not_a_folder)) {
            const fs::path name = entry.path().filename();
            if (lower(name.extension().string()) == ".txt" && !name.string().starts_with('.')) {
                found.push_back(entry.path());
            }
        }
        if (not_a_folder) {
            found.push_back(path);
        } else if (found.empty()) {
            throw InputError(path + ": no transcripts; put each conversation in a file NAME.txt");
        }
        std::ranges::sort(found, NaturalOrder{});
        all.insert(all.end(), found.begin(), found.end());
    }
    return all;
}

class NewCommand : public Command {
public:
    std::string name() const override { return "new"; }
    std::string summary() const override { return "Start a rubric"; }

    std::vector<Argument> arguments() override {
        return {
            {"FOLDER", &folder_, "Where to put it; the folder's name becomes its id", true},
            {"--from-cases", &cases_,
             "A folder of pairs NAME.in and NAME.out (or .ans), for one mark each", false, "CASES"},
            {"--from-solution", &solution_, "Your own solution: a file or a folder", false,
             "PROGRAM"},
            {"--from-transcripts", &transcripts_,
             "A text file of one conversation, or a folder of them; may be repeated", false,
             "PATH"},
            {"--data", &data_, "A file that the program reads; may be repeated", false, "FILE"}};
    }

    Exit run() override {
        if (folder_.empty()) {
            throw InputError("FOLDER is empty; name the folder to put the rubric in");
        }
        const std::string own_name =
            (fs::absolute(folder_) / "").lexically_normal().parent_path().filename();
        authoring::write_new_files(
            folder_, files_for(trim(own_name).empty() ? "rubric" : plain_name(own_name)));
        fmt::print("Wrote {}. Edit it, then check it with `grader verify`.\n",
                   printable((fs::path(folder_) / "rubric.yaml").string()));
        return Exit::done;
    }

private:
    Files files_for(const std::string& id) const {
        const bool from_a_program = !solution_.empty() || !transcripts_.empty();
        if (from_a_program && !cases_.empty()) {
            throw InputError(
                "grader: --from-cases stands alone; add `reference: FILE` to its rubric "
                "afterwards");
        }
        if (from_a_program) {
            return authoring::starter_from(id, solution_, transcript_files(transcripts_), data_);
        }
        if (!data_.empty()) {
            throw InputError("grader: --data needs --from-solution or --from-transcripts");
        }
        return cases_.empty() ? starter_rubric(yaml_quoted(id))
                              : rubric_from_cases(yaml_quoted(id), cases_in(cases_));
    }

    std::string folder_;
    std::string cases_;
    std::string solution_;
    Strings transcripts_;
    Strings data_;
};

}  // namespace

std::unique_ptr<Command> new_command() {
    return std::make_unique<NewCommand>();
}

}  // namespace grader::cli
