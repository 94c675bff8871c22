#pragma once

#include "grader/languages/detect.hpp"
#include "grader/languages/registry.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {

/// A sandbox in which every language works, and the tests' cache.
class Workbench {
public:
    Workbench() : sandbox_(view()) {}

    sandbox::Sandbox& sandbox() { return sandbox_; }

    /// Builds these files, and gives the run that starts them.
    sandbox::Run built(const Files& files, const Files& helpers = {}, const Strings& flags = {}) {
        Submission submission;
        submission.files = files;
        languages::Detection found = languages::detect(submission, {});
        REQUIRE(found.language != nullptr);
        found.sources.helpers = helpers;
        const languages::Build build = found.language->build(sandbox_, found.sources, {flags});
        INFO(build.evidence.message << "\n" << build.evidence.report);
        REQUIRE(build.outcome == languages::Build::Outcome::ready);
        return found.language->run_of(build.program, {});
    }

    sandbox::Run built_answer(const std::string& path) {
        return built(
            {{fs::path(path).filename(), read_file(source_path("fixtures/languages/" + path))}});
    }

private:
    static sandbox::View view() {
        sandbox::View view;
        for (const languages::Language* language : languages::all_languages()) {
            for (const std::string& path : language->tool_paths()) {
                view.visible.push_back(path);
            }
        }
        return view;
    }

    Workspace sets_the_cache_;
    sandbox::Sandbox sandbox_;
};

}  // namespace grader::test
