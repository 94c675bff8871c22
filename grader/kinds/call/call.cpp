#include "grader/kinds/call/call.hpp"

#include "grader/kinds/call/judge.hpp"
#include "grader/kinds/call/stand_in.hpp"

namespace grader::check {
namespace {

class CallCheck : public Check {
public:
    explicit CallCheck(std::shared_ptr<const CallJudge> table) : table_(std::move(table)) {}

    Finding judge(Answer& answer) const override {
        CallVerdict worst;
        for (const Signature& function : table_->functions()) {
            CallVerdict verdict = table_->judge(answer, function);
            if (!verdict.finding.is_yes()) {
                worst.keep_worse(with_stand_ins(answer, *table_, function, std::move(verdict)));
            } else if (auto doubt = table_->doubt_if_constant(answer, function)) {
                worst.keep_worse({std::move(*doubt)});
            }
        }
        return worst.finding;
    }

private:
    std::shared_ptr<const CallJudge> table_;
};

}  // namespace

void start_call_tables(Context& context) {
    context.keep(std::make_shared<const CallJudges>());
}

CheckPointer read_call(yaml::Fields& fields, const Scope& scope) {
    auto table = std::make_shared<const CallJudge>(fields.required("call"), scope);
    scope.context.part<CallJudges>()->all.push_back(table);
    return std::make_shared<CallCheck>(std::move(table));
}

}  // namespace grader::check
