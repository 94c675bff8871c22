#include "grader/languages/python/libraries.hpp"

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::languages {
namespace {

bool imports_library(const Sources& sources, const std::string& name) {
    const RE2 import(R"((?m)^\s*(?:from|import(?:[^\n#]*,)?)\s*)" + name + R"(\b)");
    const auto imports = [&](const File& file) { return partial_match(file.content, import); };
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
        program.has_large_libraries = true;
        // Each further thread would count against the limits, for no gain on a beginner's data.
        program.environment.emplace_back("OPENBLAS_NUM_THREADS=1");
    }
}

void allow_for_libraries(const Program& program, sandbox::Limits& limits) {
    if (program.has_large_libraries) {
        limits.cpu_seconds += 8;
        limits.memory += 256 * sandbox::megabyte;
    }
}

Strings library_settings() {
    return {"/etc/matplotlibrc", "/etc/fonts", "/etc/X11/rgb.txt"};
}

}  // namespace grader::languages
