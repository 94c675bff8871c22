#include "grader/languages/python/libraries.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::languages {
namespace {

/// Each further thread would count against the limits, for no gain on a beginner's data.
const std::string one_thread = "OPENBLAS_NUM_THREADS=1";

bool imports_library(const Sources& sources, const std::string& name) {
    const RE2 import(R"((?m)^\s*(?:from|import(?:[^\n#]*,)?)\s*)" + name + R"(\b)");
    const auto imports = [&](const File& file) { return RE2::PartialMatch(file.content, import); };
    const auto stands_in = [&](const File& file) {
        return file.path != sources.main_file && file_name_of(file.path) == name + ".py";
    };
    return std::ranges::any_of(sources.files, imports) &&
           std::ranges::none_of(sources.files, stands_in);
}

}  // namespace

void adapt_libraries(Program& program, const Sources& sources) {
    const auto uses = [&](const Strings& names) {
        return std::ranges::any_of(names, [&](const std::string& name) {
            return mentions(sources, name) && imports_library(sources, name);
        });
    };
    if (uses({"turtle"})) {
        add_support(program.files, "python/assets/grader_turtle.py");
        add_support(program.files, "python/assets/grader_canvas.py");
        program.draws = true;
    }
    if (uses({"matplotlib", "pylab", "seaborn"})) {
        add_support(program.files, "python/assets/grader_plots.py");
        program.draws = true;
    }
    if (program.draws) {
        add_support(program.files, "python/assets/grader_screen.py");
    }
    if (program.draws || uses({"numpy", "pandas", "scipy"})) {
        program.environment.push_back(one_thread);
    }
}

void allow_for_libraries(const Program& program, sandbox::Limits& limits) {
    if (is_among(one_thread, program.environment)) {
        limits.cpu_seconds += 8;
        limits.memory += 256 * sandbox::megabyte;
    }
}

Strings library_settings() {
    return {"/etc/matplotlibrc", "/etc/fonts", "/etc/X11/rgb.txt"};
}

}  // namespace grader::languages
