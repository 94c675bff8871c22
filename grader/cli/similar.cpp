#include "grader/cli/commands.hpp"
#include "grader/similarity/listing.hpp"

namespace grader::cli {
namespace {

class SimilarCommand : public Command {
public:
    std::string name() const override { return "similar"; }
    std::string summary() const override { return "List answers that are suspiciously alike"; }

    std::vector<Argument> arguments() override {
        return {
            {"DIR", &folder_, "The results folder", true},
            {"--starter", &starter_, "Code that everyone was given; may be repeated", false,
             "PATH"},
            {"--earlier", &earlier_,
             "An earlier class: its results folder, or its answers; may be repeated", false,
             "PATH"},
            {"--min-score", &options_.min_score, "The lowest score to list, 0 to 1 (default 0.5)",
             false, "SCORE"},
            {"--per-answer", &options_.per_answer,
             "How many partners to look for with each answer (default 20)", false, "N"},
            {"--unmarked", &options_.unmarked, "DIR is a folder or an archive of answers"},
            {"--lines", &lines_, "Give the matching lines of each pair"},
            {"--json", &json_, "Print JSON"},
        };
    }

    Exit run() override {
        options_.starter.assign(starter_.begin(), starter_.end());
        options_.earlier.assign(earlier_.begin(), earlier_.end());
        options_.disguise_earlier = true;
        const similarity::Comparison comparison(folder_, options_);
        (json_ ? similarity::write_json : similarity::write_table)(stdout, comparison, lines_);
        return Exit::done;
    }

private:
    std::string folder_;
    Strings starter_;
    Strings earlier_;
    similarity::Options options_;
    bool lines_ = false;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> similar_command() {
    return std::make_unique<SimilarCommand>();
}

}  // namespace grader::cli
