#pragma once

#include "grader/check/code/files.hpp"
#include "grader/yaml/value.hpp"

namespace grader::check {

/// Reads the top-level key `subprograms`, which says how to know one under another name.
void read_subprograms(const yaml::Value& value, Context& context);

/// The subprogram of one file that stands for the rubric's `name`, by `syntax::resolve_subprogram`.
const syntax::Subprogram* find_subprogram(const Context& context, const syntax::Outline& outline,
                                          const std::string& name);

struct FoundSubprogram {
    const SourceFile* file = nullptr;
    const syntax::Subprogram* subprogram = nullptr;

    explicit operator bool() const { return subprogram != nullptr; }
};

/// The same over all of an answer's files. It notes for the student any other name that it took.
FoundSubprogram find_subprogram(Answer& answer, const std::string& name);

/// A part of the context, from a kind of evidence that can tell a subprogram by what it does.
struct FinderByBehaviour {
    std::function<FoundSubprogram(Answer&, const std::string& name)> find;
};

/// The same, or failing that a stub: one can still be called, and `return 0` may be right.
FoundSubprogram find_even_stub(Answer& answer, const std::string& name);

/// The names under `subprograms`, in the rubric's order.
Strings listed_subprograms(const Context& context);

}  // namespace grader::check
