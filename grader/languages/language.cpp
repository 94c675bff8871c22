#include "grader/languages/language.hpp"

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

}  // namespace grader::languages
