#include "grader/languages/csharp/toolchain.hpp"

#include <re2/re2.h>

#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/csharp/errors.hpp"

namespace grader::languages {
namespace {

const std::string implicit_usings =
    "using System; using System.Collections.Generic; using System.IO; using System.Linq; "
    "using System.Threading; using System.Threading.Tasks; ";

const RE2& global_using() {
    static const RE2 pattern(R"(\bglobal[ \t]+(using\s[^;\n]+;))");
    return pattern;
}

Files with_usings(Files files, const std::string& usings) {
    for (File& file : files) {
        RE2::GlobalReplace(&file.content, global_using(), "");
        if (!contains(file.content, "#define")) {
            file.content = usings + "\n#line 1\n" + file.content;
        }
    }
    return files;
}

}  // namespace

Files launcher_sources() {
    Files files;
    for (const std::string part : {"Launcher", "Habits", "Stream", "Reruns", "Compiler"}) {
        files.push_back(language_asset("csharp/assets/Grader" + part + ".cs"));
    }
    return files;
}

Files placed_helpers(const Sources& sources) {
    Files files;
    for (const File& helper : sources.helpers) {
        files.push_back(
            {"grader-helpers/" + helper.path, "#pragma warning disable\n" + helper.content});
    }
    return files;
}

sandbox::Turn compile_with_usings(Files files, const Files& needed,
                                  const std::function<sandbox::Turn(const Files&)>& compile) {
    std::string own;
    for (const File& file : needed) {
        own += join(all_matches(bare_code(file.content), global_using()), " ");
    }
    sandbox::Turn turn = compile(with_usings(files, implicit_usings + own));
    if (!turn.succeeded() && drop_absent_usings(turn.errors + turn.output, files)) {
        if (sandbox::Turn again = compile(with_usings(files, implicit_usings + own));
            again.succeeded()) {
            return again;
        }
    }
    // An older project, with a type of its own that the implicit usings make ambiguous.
    return contains(turn.errors + turn.output, "CS0104") ? compile(with_usings(files, own)) : turn;
}

}  // namespace grader::languages
