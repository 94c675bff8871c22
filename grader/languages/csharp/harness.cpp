#include "grader/languages/call/harness.hpp"

#include "grader/languages/common/paths.hpp"
#include "grader/languages/csharp/csharp.hpp"

namespace grader::languages {
namespace {

class CSharpHarness : public Harness {
public:
    Harnessed calling(Sources sources, const Callee& callee) const override {
        sources.main_file = callee.file;
        sources.helpers.push_back(language_asset("csharp/assets/GraderCall.cs"));
        sources.helpers.push_back(language_asset("csharp/assets/GraderWire.cs"));
        return {std::move(sources), {"-main:GraderCalls.Harness"}, callee.names()};
    }

    Harnessed holding(Sources sources, const Subjects& subjects) const override {
        sources.helpers.push_back(language_asset("csharp/assets/GraderObjects.cs"));
        sources.helpers.push_back(language_asset("csharp/assets/GraderWire.cs"));
        return {needing_classes(std::move(sources), subjects), {"-main:GraderCalls.Objects"}};
    }

    const ObjectTraits* object_traits() const override {
        static const ObjectTraits traits{
            .throwing = R"(throw new System.Exception("{0}");)",
            .signs = {{"str", {"ToString"}},
                      {"==", {"Equals", "op_Equality"}},
                      {"<", {"op_LessThan"}},
                      {">", {"op_GreaterThan"}},
                      {"<=", {"op_LessThanOrEqual"}},
                      {">=", {"op_GreaterThanOrEqual"}},
                      {"+", {"op_Addition"}},
                      {"-", {"op_Subtraction"}},
                      {"*", {"op_Multiply"}},
                      {"/", {"op_Division"}},
                      {"[]", {"get_Item"}}},
            .accidents = {"NullReferenceException", "InvalidCastException", "OutOfMemoryException"},
            .errors = {{"value",
                        {"ArgumentException", "ArgumentOutOfRangeException",
                         "ArgumentNullException", "FormatException"}},
                       {"state", {"InvalidOperationException"}},
                       {"index",
                        {"IndexOutOfRangeException", "ArgumentOutOfRangeException",
                         "InvalidOperationException"}},
                       {"key", {"KeyNotFoundException", "ArgumentException"}},
                       {"type", {"ArgumentException"}},
                       {"zero", {"DivideByZeroException"}}}};
        return &traits;
    }
};

}  // namespace

const Harness& csharp_harness() {
    static const CSharpHarness harness;
    return harness;
}

}  // namespace grader::languages
