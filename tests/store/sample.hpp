#pragma once

#include "grader/base/hash.hpp"
#include "grader/store/record.hpp"

namespace grader::test {

/// Ten marks: `first` 4, `second` 5 and the hidden `third` 1.
inline Scheme ten_mark_scheme() {
    return {.id = "ten",
            .title = "Ten marks",
            .total = 10,
            .version = "v1",
            .sections = {{"a", "A", {{"first", "First", 4, "A hint"}, {"second", "Second", 5}}},
                         {"b", "B", {{"third", "Third", 1, "", true}}}},
            .advice = Scheme::Advice{6, "Try again."}};
}

/// Earns `first`, loses `second`, and `third` is for review.
inline StudentResult mixed_result(const std::string& id) {
    return {.id = id,
            .name = "Name of " + id,
            .criteria = {{.id = "first", .verdict = Verdict::earned, .earned = 4},
                         {.id = "second", .verdict = Verdict::lost, .evidence = {"Not so."}},
                         {.id = "third", .verdict = Verdict::review, .evidence = {"Secret."}}}};
}

inline store::MarkedWork mixed_work(const std::string& id, const std::string& code = "pass\n") {
    const Files files{{"main.py", code}};
    return {{.result = mixed_result(id), .code = fingerprint(files), .rubric_version = "v1"},
            files};
}

}  // namespace grader::test
