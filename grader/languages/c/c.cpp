#include "grader/languages/c/c.hpp"

#include "grader/base/pattern.hpp"
#include "grader/languages/c/gcc.hpp"
#include "grader/languages/common/precompiled.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/program/probe/rewriting.hpp"

namespace grader::languages {
namespace {

bool has_include(std::string_view content) {
    static const RE2 include(R"((?m)^\s*#\s*include\s*[<"])");
    return partial_match(content, include);
}

bool has_signs_of_cpp(std::string_view content) {
    static const RE2 sign(R"(#\s*include\s*<(?:\w+|bits/.*)>|\bstd::|using\s+namespace\s)");
    return partial_match(bare_code(content), sign);
}

/// What C and C++ share.
class GccLanguage : public Language {
public:
    explicit GccLanguage(const std::string& compiler)
        : compiler_name_(compiler), compiler_(find_tool(compiler)) {}

    Strings header_extensions() const override { return {".h", ".hpp"}; }
    const syntax::Syntax* syntax() const override { return &cpp_syntax(); }
    std::vector<const Linter*> linters() const override { return {&clang_tidy()}; }
    const mend::Repairs* repairs() const override { return &c_repairs(); }
    const probe::Probe* probe() const override { return &probe_; }

    /// A header shares its name with a source file, but does not load it.
    Strings loads(std::string_view content) const override {
        static const RE2 loading(R"re((?m)^\s*#\s*include\s*"([^"\n]*)\.c\w*")re");
        return words_matched(content, loading);
    }

    bool has_entry_point(std::string_view content) const override {
        static const RE2 main(R"((?m)(?:^|\b(?:int|void|auto|signed|int32_t)\s)\s*(?:_t|w)?main\s*)"
                              R"(\([^;{]*\{)");
        return partial_match(bare_code(content), main);
    }

    std::optional<std::string> missing_tools() const override {
        return compiler_ ? std::nullopt
                         : std::optional(how_to_install(compiler_name_, compiler_name_));
    }

    Strings tool_paths() const override { return compiler_.visible_paths(); }

    Build build(sandbox::Sandbox& sandbox, const Sources& sources,
                const BuildOptions& options) const override {
        require_tools(*this);
        return build_with_gcc(sandbox, *this, compiler_, sources, options.flags);
    }

    Crash explain_crash(std::string_view report, const Sources& sources) const override {
        return explain_cpp_exception(report, sources);
    }

private:
    std::string compiler_name_;
    Tool compiler_;
    probe::RewritingProbe probe_{{.helpers = {"c/assets/grader_probe.h"},
                                  .prefix = "grader_",
                                  .first_line = "#include \"grader_probe.h\"\n#line 1\n",
                                  .key_test = "count",
                                  .reads_unset_variables = true,
                                  .calls_only_upwards = true}};
};

class C : public GccLanguage {
public:
    C() : GccLanguage("gcc") {}
    std::string name() const override { return "c"; }
    const chance::Dialect* chance() const override { return &c_chance(); }
    std::string title() const override { return "C"; }
    Strings extensions() const override { return {".c"}; }
    Strings packages() const override { return {"gcc", "libc6-dev"}; }
    const Harness* harness() const override { return &c_harness(); }
    const repair::Idioms* idioms() const override { return &c_idioms(); }

    bool recognises(std::string_view content) const override {
        return has_include(content) && !has_signs_of_cpp(content);
    }
};

class Cpp : public GccLanguage {
public:
    Cpp() : GccLanguage("g++") {}
    std::string name() const override { return "cpp"; }
    const chance::Dialect* chance() const override { return &cpp_chance(); }
    std::string title() const override { return "C++"; }
    Strings extensions() const override { return {".cpp", ".cc", ".cxx", ".c++"}; }
    Strings other_names() const override { return {"cxx"}; }
    Strings packages() const override { return {"g++"}; }
    const Harness* harness() const override { return &cpp_harness(); }
    const repair::Idioms* idioms() const override { return &cpp_idioms(); }

    bool recognises(std::string_view content) const override {
        return has_include(content) && has_signs_of_cpp(content);
    }

    Strings tool_paths() const override { return with_precompiled(GccLanguage::tool_paths()); }
};

}  // namespace

const Language& c() {
    static const C language;
    return language;
}

const Language& cpp() {
    static const Cpp language;
    return language;
}

}  // namespace grader::languages
