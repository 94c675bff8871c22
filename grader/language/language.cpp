#include "grader/language/language.hpp"

#include "grader/base/error.hpp"
#include "grader/language/common/paths.hpp"

namespace grader::language {

// NOLINTNEXTLINE(bugprone-exception-escape): not the program's `main`.
const File& Sources::main() const {
    const File* file = file_at(files, main_file);
    if (file == nullptr) {
        throw GraderFault("the main file, " + main_file + ", is not among the answer's files");
    }
    return *file;
}

}  // namespace grader::language
