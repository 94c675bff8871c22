#include "grader/cli/class_arguments.hpp"

namespace grader::cli {

std::vector<Argument> class_arguments(marking::ClassJob& job, bool& anonymous, bool& named) {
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

}  // namespace grader::cli
