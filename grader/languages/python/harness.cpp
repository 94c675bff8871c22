#include "grader/languages/call/harness.hpp"

#include "grader/base/lists.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/python/python.hpp"

namespace grader::languages {
namespace {

void start_in(Sources& sources, const std::string& script, const std::string& beside) {
    sources.main_file = folder_of(beside) + script;
    sources.files.insert(sources.files.begin(),
                         {sources.main_file, language_asset("python/assets/" + script).content});
    sources.helpers.push_back(language_asset("python/assets/grader_wire.py"));
}

class PythonHarness : public Harness {
public:
    PythonHarness()
        : Harness({.none = "None",
                   .yes = "True",
                   .no = "False",
                   .loads_program = true,
                   .sees_state = true}) {}

    Harnessed calling(Sources sources, const Callee& callee) const override {
        start_in(sources, "grader_call.py", callee.file);
        sources.helpers.push_back(language_asset("python/assets/grader_state.py"));
        Strings arguments{file_name_of(callee.file),
                          std::to_string(callee.subprogram.name_node.line())};
        append(arguments, callee.names());
        return {std::move(sources), {}, arguments};
    }

    Harnessed holding(Sources sources, const Subjects& subjects) const override {
        const std::string folder = folder_of(subjects.files.front());
        start_in(sources, "grader_objects.py", subjects.files.front());
        Strings paths;
        for (const std::string& path : subjects.files) {
            paths.push_back(path.substr(path.starts_with(folder) ? folder.size() : 0));
        }
        return {std::move(sources), {}, paths};
    }

    const ObjectTraits* object_traits() const override {
        static const ObjectTraits traits{.making = "{0}({1})",
                                         .naming = "{0} = {1}",
                                         .text_form = "str({0})",
                                         .ending = "",
                                         .raising = "raise",
                                         .signs = {{"str", {"__str__", "__repr__"}},
                                                   {"len", {"__len__"}},
                                                   {"==", {"__eq__"}},
                                                   {"<", {"__lt__"}},
                                                   {">", {"__gt__"}},
                                                   {"<=", {"__le__"}},
                                                   {">=", {"__ge__"}},
                                                   {"+", {"__add__"}},
                                                   {"-", {"__sub__"}},
                                                   {"*", {"__mul__"}},
                                                   {"/", {"__truediv__"}},
                                                   {"[]", {"__getitem__"}}},
                                         .accidents = {"NameError", "AttributeError", "TypeError",
                                                       "RecursionError", "ImportError"},
                                         .errors = {{"value", {"ValueError"}},
                                                    {"state", {"RuntimeError"}},
                                                    {"index", {"IndexError"}},
                                                    {"key", {"KeyError"}},
                                                    {"type", {"TypeError"}},
                                                    {"zero", {"ZeroDivisionError"}}}};
        return &traits;
    }
};

}  // namespace

const Harness& python_harness() {
    static const PythonHarness harness;
    return harness;
}

}  // namespace grader::languages
