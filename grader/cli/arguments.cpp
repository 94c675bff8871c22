#include "grader/cli/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/sandbox/isolation.hpp"

namespace grader::cli {

Argument rubric_argument(std::string& rubric) {
    return {"RUBRIC", &rubric, "A rubric's file or folder, or a bundled rubric's id", true};
}

Argument isolation_argument() {
    return {"--allow-no-isolation", &sandbox::no_isolation_allowed,
            "Where no sandbox works, let programs read and change your files"};
}

void check_jobs(int jobs) {
    if (jobs < 1 || jobs > 1024) {
        throw InputError("-j: give a number from 1 to 1024, or leave it out");
    }
}

std::vector<Argument> ClassArguments::flags() {
    marking::RuleChanges& rules = job.rules;
    return {{"--main", &job.main_files, "Choose a student's main file", false, "STUDENT=FILE"},
            {"--roster", &rules.roster, "A class list or gradebook, to find who is missing", false,
             "CSV"},
            {"--deadline", &rules.deadline, "Such as \"2030-03-01 16:00\"", false, "TIME"},
            {"--late-penalty", &rules.late_penalty, "Such as 10%/day,max=50% or 2", false, "RULE"},
            {"--extensions", &rules.extensions, "Students and their own deadlines", false, "CSV"},
            {"--times", &rules.times, "Students and when they handed in", false, "CSV"},
            {"--bands", &rules.bands, "Such as A=70%,B=55%,C=40%,U=0", false, "LIST"},
            {"--anonymous", &anonymous, "Show aliases in place of names and ids"},
            {"--named", &named, "Show the names again"}};
}

void ClassArguments::complete_job(std::string_view command) {
    if (anonymous && named) {
        throw InputError("--anonymous and --named are opposites; give one of them");
    }
    if (folder.empty() || std::ranges::count(paths, "") > 0) {
        throw InputError(fmt::format("grader {}: a path is empty; name a folder", command));
    }
    if (anonymous || named) {
        job.rules.anonymous = anonymous;
    }
    job.paths.assign(paths.begin(), paths.end());
    job.folder = folder;
}

}  // namespace grader::cli
