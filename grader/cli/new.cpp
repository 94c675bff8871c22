#include <fmt/core.h>

#include "grader/authoring/cases.hpp"
#include "grader/authoring/draft.hpp"
#include "grader/authoring/from_suite.hpp"
#include "grader/authoring/names.hpp"
#include "grader/authoring/scheme/scheme_rubric.hpp"
#include "grader/authoring/starter.hpp"
#include "grader/base/disk.hpp"
#include "grader/base/error.hpp"
#include "grader/base/file.hpp"
#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/commands.hpp"
#include "grader/intake/intake.hpp"

namespace grader::cli {
namespace {

class NewCommand : public Command {
public:
    std::string name() const override { return "new"; }
    std::string summary() const override { return "Start a rubric"; }

    std::vector<Argument> arguments() override {
        return {
            {"FOLDER", &folder_, "Where to put it; the folder's name becomes its id", true},
            {"--from-scheme", &scheme_,
             "A mark scheme or worksheet: text, Markdown, Word, a spreadsheet or CSV", false,
             "FILE"},
            {"--from-cases", &cases_,
             "A folder of pairs NAME.in and NAME.out (or .ans), for one mark each", false, "CASES"},
            {"--from-suite", &suites_,
             "A pytest, unittest or JUnit file, for a criterion from each test; may be repeated",
             false, "FILE"},
            {"--from-solution", &solution_, "Your own solution: a file or a folder", false,
             "PROGRAM"},
            {"--from-transcripts", &transcripts_,
             "A text file of one conversation, or a folder of them; may be repeated", false,
             "PATH"},
            {"--data", &data_, "A file that the program reads; may be repeated", false, "FILE"},
            isolation_argument()};
    }

    Exit run() override {
        if (folder_.empty()) {
            throw InputError("FOLDER is empty; name the folder to put the rubric in");
        }
        const std::string own_name =
            (fs::absolute(folder_) / "").lexically_normal().parent_path().filename();
        const std::string id = trim(own_name).empty() ? "rubric" : authoring::plain_name(own_name);
        if (scheme_.empty()) {
            const Files files = files_for(id);
            authoring::write_new_files(folder_,
                                       files.empty() ? authoring::example_rubric(id) : files);
        } else {
            import_scheme(id);
        }
        fmt::print("Wrote {}. Edit it, then check it with `grader verify`.\n",
                   printable((fs::path(folder_) / authoring::rubric_name).string()));
        return Exit::done;
    }

private:
    void import_scheme(const std::string& id) const {
        const authoring::MarkScheme scheme =
            authoring::read_mark_scheme({scheme_, read_file(scheme_, authoring::largest_scheme)});
        const Files started = files_for(id);
        std::optional<authoring::Proposer> proposer;
        if (!solution_.empty() && suites_.empty()) {
            Files data;
            for (const fs::path path : data_) {
                data.push_back({path.filename(), read_file(path)});
            }
            proposer.emplace(intake::read_answer(solution_), std::move(data));
        }
        const auto [files, notes] =
            authoring::rubric_from_scheme(id, scheme, started, proposer ? &*proposer : nullptr);
        authoring::write_new_files(folder_, files);
        fmt::print("Read {}.\n", scheme.summary());
        for (const std::string& finding : proposer ? proposer->findings() : Strings{}) {
            fmt::print("The solution: {}\n", printable(finding));
        }
        for (const std::string& note : notes) {
            fmt::print("Note: {}\n", printable(note));
        }
    }

    /// What the flags other than `--from-scheme` give; nothing if there are none.
    Files files_for(const std::string& id) const {
        if (!suites_.empty()) {
            if (!cases_.empty() || !transcripts_.empty()) {
                throw InputError(
                    "grader: --from-suite cannot stand beside --from-cases or --from-transcripts");
            }
            return authoring::rubric_from_suites(id, suites_, solution_, data_);
        }
        const bool from_a_program = !solution_.empty() || !transcripts_.empty();
        if (from_a_program && !cases_.empty()) {
            throw InputError(
                "grader: --from-cases stands alone; add `reference: FILE` to its rubric "
                "afterwards");
        }
        if (from_a_program) {
            return authoring::starter_from(id, solution_, transcripts_, data_);
        }
        if (!data_.empty()) {
            throw InputError(
                "grader: --data needs --from-solution, --from-suite or --from-transcripts");
        }
        return cases_.empty() ? Files() : authoring::rubric_from_cases(id, cases_);
    }

    std::string folder_;
    std::string scheme_;
    std::string cases_;
    std::string solution_;
    Strings suites_;
    Strings transcripts_;
    Strings data_;
};

}  // namespace

std::unique_ptr<Command> new_command() {
    return std::make_unique<NewCommand>();
}

}  // namespace grader::cli
