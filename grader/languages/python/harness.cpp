#include "grader/languages/call/harness.hpp"

#include "grader/base/lists.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/python/python.hpp"

namespace grader::languages {
namespace {

class PythonHarness : public Harness {
public:
    PythonHarness()
        : Harness({.none = "None", .yes = "True", .no = "False", .loads_program = true}) {}

    Harnessed calling(Sources sources, const Callee& callee) const override {
        const File script = language_asset("python/assets/grader_call.py");
        sources.main_file = folder_of(callee.file) + script.path;
        sources.files.insert(sources.files.begin(), {sources.main_file, script.content});
        Strings arguments{file_name_of(callee.file),
                          std::to_string(callee.subprogram.name_node.line())};
        append(arguments, callee.names());
        return {std::move(sources), {}, arguments};
    }
};

}  // namespace

const Harness& python_harness() {
    static const PythonHarness harness;
    return harness;
}

}  // namespace grader::languages
