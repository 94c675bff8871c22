#include "grader/marking/class/merge.hpp"

#include <fmt/core.h>

#include "grader/base/unicode.hpp"
#include "grader/cli/class_summary.hpp"
#include "grader/cli/commands.hpp"

namespace grader::cli {
namespace {

class MergeCommand : public Command {
public:
    std::string name() const override { return "merge"; }
    std::string summary() const override { return "Join the shares of a class into one folder"; }

    std::vector<Argument> arguments() override {
        return {{"DIR", &shares_, "The results folders of `grader mark --shard`", true},
                {"-o,--output", &folder_, "The whole class's results folder", true, "DIR"}};
    }

    Exit run() override {
        const Strings gaps = marking::merge_results({shares_.begin(), shares_.end()}, folder_);
        const store::Record record(folder_);
        redraw_after_change(record, "The shares are joined");
        const Exit status = print_class(record);
        std::fflush(stdout);
        for (const std::string& gap : gaps) {
            fmt::print(stderr, "{}; run `grader mark` for that, then merge again\n",
                       printable(gap));
        }
        return gaps.empty() ? status : Exit::not_all_marked;
    }

private:
    Strings shares_;
    std::string folder_;
};

}  // namespace

std::unique_ptr<Command> merge_command() {
    return std::make_unique<MergeCommand>();
}

}  // namespace grader::cli
