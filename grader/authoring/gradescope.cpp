#include "grader/authoring/gradescope.hpp"

#include "grader/authoring/copy.hpp"
#include "grader/authoring/portable.hpp"
#include "grader/base/assets.hpp"
#include "grader/check/packages.hpp"
#include "grader/intake/files/zip.hpp"
#include "grader/languages/registry.hpp"

namespace grader::authoring {
namespace {

std::string debian_packages(const check::Context& context) {
    std::string lines = "bubblewrap\nlibseccomp2\n";
    const bool needs_all = context.languages.empty();
    for (const languages::Language* language :
         needs_all ? languages::all_languages() : context.languages) {
        lines += join(language->packages(), " ") + "\n";
    }
    for (const std::string& package : context.part<check::Packages>()->names) {
        lines += package + "\n";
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
    return intake::zip_of(files);
}

}  // namespace grader::authoring
