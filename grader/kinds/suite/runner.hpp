#pragma once

#include "grader/check/answer.hpp"
#include "grader/languages/common/frameworks.hpp"

// A language's runner writes a line of JSON to descriptor 3 for each of these, by its `kind`:
//
//   renamed   The answer's file `name` stands in for the file `message`.
//   ready     The framework has loaded, and none of the answer's code. It waits for a line.
//   unloaded  The suite cannot load, as for `end`; `module` is one that it imports and that is
//   absent. plan      The `names` of the tests to come. One with several cases is named once for
//   each. start     The test `name` is next. It waits for a line, which is the test's token. end
//   Its `name`, `token` and `outcome`, with any `message`, `trace` and `line` of the suite.
//
// Since each test is a turn, it has limits of its own. A pass counts only with its token.
namespace grader::check {

/// A finding for each of the suite's tests. One that ends the program, or breaks a limit, costs
/// only itself: the rest are run anew.
std::map<std::string, Finding> run_suite(Answer& answer, const languages::Suite& suite,
                                         const Setup& setup);

}  // namespace grader::check
