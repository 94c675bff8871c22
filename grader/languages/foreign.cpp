#include "grader/languages/foreign.hpp"

#include <re2/re2.h>

#include <array>
#include <map>

#include "grader/languages/common/paths.hpp"

namespace grader::languages {

std::optional<std::string> foreign_by_name(const File& file) {
    static const std::map<std::string, std::string> titles{
        {".rs", "Rust"},        {".lisp", "Lisp"},
        {".lsp", "Lisp"},       {".cl", "Lisp"},
        {".el", "Lisp"},        {".scm", "Scheme"},
        {".rkt", "Racket"},     {".clj", "Clojure"},
        {".ts", "TypeScript"},  {".vb", "Visual Basic"},
        {".vbs", "VBScript"},   {".bas", "BASIC"},
        {".go", "Go"},          {".rb", "Ruby"},
        {".php", "PHP"},        {".swift", "Swift"},
        {".kt", "Kotlin"},      {".scala", "Scala"},
        {".hs", "Haskell"},     {".ml", "OCaml"},
        {".fs", "F#"},          {".lua", "Lua"},
        {".pas", "Pascal"},     {".r", "R"},
        {".jl", "Julia"},       {".m", "MATLAB or Objective-C"},
        {".dart", "Dart"},      {".f90", "Fortran"},
        {".erl", "Erlang"},     {".exs", "Elixir"},
        {".ps1", "PowerShell"}, {".asm", "assembly language"}};
    const auto found = titles.find(extension_of(file.path));
    return found == titles.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> foreign_by_content(const File& file) {
    struct Sign {
        const char* title;
        RE2 pattern;
    };
    static const std::array<Sign, 5> signs{{
        {"Rust", R"((?m)^\s*fn main\(\)\s*(\{|->))"},
        {"Lisp", R"((?m)^\((defun|defvar|defparameter) )"},
        {"Scheme", R"((?m)^\(define[ (])"},
        {"Visual Basic", R"((?ms)^\s*Sub Main\(.*^\s*End Sub)"},
        {"Go", R"((?m)^func main\(\) \{)"},
    }};
    for (const Sign& sign : signs) {
        if (RE2::PartialMatch(file.content, sign.pattern)) {
            return sign.title;
        }
    }
    return std::nullopt;
}

}  // namespace grader::languages
