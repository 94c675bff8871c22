#include "grader/languages/language.hpp"

#include "grader/base/assets.hpp"
#include "grader/base/error.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::languages {

// NOLINTNEXTLINE(bugprone-exception-escape): not the program's `main`.
const File& Sources::main() const {
    const File* file = file_at(files, main_file);
    if (file == nullptr) {
        throw GraderFault("the main file, " + main_file + ", is not among the answer's files");
    }
    return *file;
}

std::optional<File> sample_program(const Language& language, const std::string& name) {
    for (const std::string& extension : language.extensions()) {
        for (const auto& [path, content] : all_assets()) {
            if (path.ends_with("/assets/samples/" + name + extension + ".txt")) {
                return File{name + extension, std::string(content)};
            }
        }
    }
    return std::nullopt;
}

}  // namespace grader::languages
