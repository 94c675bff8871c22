#pragma once

#include <fmt/core.h>

#include "grader/languages/detect.hpp"
#include "grader/rubric/load.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {

inline std::string source_rubric(const std::string& question) {
    return fmt::format(R"(format: 1
id: shop
title: Shop
total: 1
subprograms:
  menu: {{also: [display], prints: [for sale]}}
  search: {{also: [solve]}}
  output: {{prints: [this side]}}
sections:
  - id: code
    title: Code
    criteria:
      - {{id: a, title: A, marks: 1, source: {}}}
)",
                       question);
}

/// One `source` check, put to one answer after another.
class Asking {
public:
    explicit Asking(const std::string& question)
        : rubric_(rubric::load(workspace_.write("rubric.yaml", source_rubric(question)))) {}

    check::Finding finding(const Files& files) {
        languages::Detection found = languages::detect({"a", "a", files}, {});
        REQUIRE(found.language != nullptr);
        check::Answer answer(rubric_->context, sandbox_, *found.language, found.sources);
        return rubric_->criteria.front().check->judge(answer);
    }

    std::string operator()(const std::string& code, const std::string& file = "main.py") {
        const check::Finding found = finding({{file, code}});
        return found.is_yes() ? "yes" : (found.is_no() ? "no" : "unsure");
    }

private:
    Workspace workspace_;
    std::unique_ptr<const rubric::Rubric> rubric_;
    sandbox::Sandbox sandbox_{rubric_->context.view()};
};

}  // namespace grader::test
