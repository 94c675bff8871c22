#include "grader/kinds/call/call.hpp"

#include "grader/check/combine.hpp"
#include "grader/kinds/call/judge.hpp"
#include "grader/kinds/call/stand_in.hpp"

namespace grader::check {

CheckPointer read_call(yaml::Fields& fields, const Scope& scope) {
    auto table = std::make_shared<const CallJudge>(fields.required("call"), scope);
    scope.context.part<CallJudges>()->all.push_back(table);
    return check_from([table](Answer& answer) {
        CallVerdict worst;
        for (const Signature& function : table->functions()) {
            CallVerdict verdict = table->judge(answer, function);
            if (!verdict.finding.is_yes()) {
                worst.keep_worse(with_stand_ins(answer, *table, function, std::move(verdict)));
            } else if (auto doubt = table->doubt_if_constant(answer, function)) {
                worst.keep_worse({std::move(*doubt)});
            }
        }
        return worst.finding;
    });
}

}  // namespace grader::check
