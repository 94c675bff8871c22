#include "grader/authoring/gradescope.hpp"

#include "grader/authoring/copy.hpp"
#include "grader/authoring/portable.hpp"
#include "grader/base/assets.hpp"
#include "grader/gradebook/zip.hpp"
#include "grader/languages/registry.hpp"

namespace grader::authoring {
namespace {

/// Named alike in Ubuntu 22.04, whose default JDK is older, and in Debian 12.
std::string debian_packages(const check::Context& context) {
    static const std::map<std::string, std::string> by_language{{"python", "python3"},
                                                                {"c", "gcc libc6-dev"},
                                                                {"cpp", "g++"},
                                                                {"csharp", "mono-mcs"},
                                                                {"java", "openjdk-17-jdk-headless"},
                                                                {"prolog", "swi-prolog-nox"}};
    std::string lines = "bubblewrap\nlibseccomp2\n";
    const bool needs_all = context.languages.empty();
    for (const languages::Language* language :
         needs_all ? languages::all_languages() : context.languages) {
        if (const auto found = by_language.find(language->name()); found != by_language.end()) {
            lines += found->second + "\n";
        }
    }
    return lines;
}

}  // namespace

std::string gradescope_zip(const rubric::Rubric& rubric) {
    Files files{{"packages.txt", debian_packages(rubric.context)}};
    for (const std::string script : {"setup.sh", "run_autograder", "run_grader"}) {
        files.push_back({script, std::string(asset("authoring/assets/gradescope/" + script))});
    }
    for (File& file : portable_grader()) {
        files.push_back({"grader/" + file.path, std::move(file.content)});
    }
    for (const File& file : copy_without_reference(rubric, Hidden::keep)) {
        files.push_back({"rubric/" + file.path, file.content});
    }
    return gradebook::zip_of(files);
}

}  // namespace grader::authoring
