#pragma once

#include "grader/kinds/call/judge.hpp"

// What shows that a function is the one that a rubric means, when its name does not.
namespace grader::check {

/// Whether no trivial function could pass these tables: they want three different results, which
/// are not just one of the arguments. If they are `all` of the function's tables, four true results
/// and four false will do too.
bool are_conclusive(const Context& context, const std::vector<const CallJudge*>& tables,
                    const Signature& function, bool all);

/// The order that its parameters' names give, beside those of the reference's function. Nothing if
/// they do not say.
std::optional<ArgumentOrder> order_by_names(Answer& answer, const Signature& function,
                                            const syntax::Subprogram& written);

}  // namespace grader::check
