#include "grader/authoring/gradescope.hpp"

#include "grader/authoring/copy.hpp"
#include "grader/base/assets.hpp"
#include "grader/base/error.hpp"
#include "grader/gradebook/zip.hpp"
#include "grader/language/registry.hpp"

namespace grader::authoring {
namespace {

std::string debian_packages(const check::Context& context) {
    static const std::map<std::string, std::string> by_language{
        {"python", "python3"},  {"c", "gcc libc6-dev"},           {"cpp", "g++"},
        {"csharp", "mono-mcs"}, {"java", "default-jdk-headless"}, {"prolog", "swi-prolog-nox"}};
    std::string lines = "bubblewrap\n";
    const bool needs_all = context.languages.empty();
    for (const language::Language* language :
         needs_all ? language::all_languages() : context.languages) {
        if (const auto found = by_language.find(language->name()); found != by_language.end()) {
            lines += found->second + "\n";
        }
    }
    return lines;
}

}  // namespace

std::string gradescope_zip(const rubric::Rubric& rubric, const std::string& package) {
    Files files{{"packages.txt", debian_packages(rubric.context)}};
    for (const std::string script : {"setup.sh", "run_autograder"}) {
        files.push_back({script, std::string(asset("authoring/assets/gradescope/" + script))});
    }
    if (!package.empty()) {
        files.push_back({"grader.deb", read_file(package)});
        if (!files.back().content.starts_with("!<arch>\ndebian-binary")) {
            throw InputError(package +
                             ": this is not a Debian package; give the .deb that `cpack` makes");
        }
    }
    for (const File& file : copy_without_reference(rubric, Hidden::keep)) {
        files.push_back({"rubric/" + file.path, file.content});
    }
    return gradebook::zip_of(files);
}

}  // namespace grader::authoring
