#pragma once

#include <string>

namespace grader::probe {

/// How probes differ between the compiled languages.
struct Dialect {
    std::string helper;  ///< Its file among the assets.
    std::string prefix;  ///< Of the helper's functions.
    std::string first_line;
    std::string key_test;  ///< The method that says whether a map holds a key.
    bool maps_use_methods = false;
    bool reads_unset_variables = false;
    bool calls_only_upwards = false;  ///< A subprogram must be declared above its call.
    bool globals_are_locals = false;  ///< Of an unwritten `Main`.
};

inline Dialect dialect_of(const std::string& language) {
    if (language == "java") {
        return {.helper = "GraderProbe.java",
                .prefix = "grader.GraderProbe.",
                .key_test = "containsKey",
                .maps_use_methods = true};
    }
    if (language == "csharp") {
        return {.helper = "GraderProbe.cs",
                .prefix = "global::GraderProbe.",
                .key_test = "ContainsKey",
                .globals_are_locals = true};
    }
    return {.helper = "grader_probe.h",
            .prefix = "grader_",
            .first_line = "#include \"grader_probe.h\"\n#line 1\n",
            .key_test = "count",
            .reads_unset_variables = true,
            .calls_only_upwards = true};
}

}  // namespace grader::probe
