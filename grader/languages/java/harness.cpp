#include "grader/languages/call/harness.hpp"

#include "grader/languages/common/paths.hpp"
#include "grader/languages/java/java.hpp"

namespace grader::languages {
namespace {

class JavaHarness : public Harness {
public:
    Harnessed calling(Sources sources, const Callee& callee) const override {
        sources.main_file = callee.file;
        sources.helpers.push_back(language_asset("java/assets/GraderCall.java"));
        sources.helpers.push_back(language_asset("java/assets/GraderWire.java"));
        return {std::move(sources), {}, callee.names()};
    }

    Harnessed holding(Sources sources, const Subjects& subjects) const override {
        for (const std::string name : {"Objects", "Wire", "Launcher", "Reruns"}) {
            sources.helpers.push_back(language_asset("java/assets/Grader" + name + ".java"));
        }
        return {needing_classes(std::move(sources), subjects), {"-parameters"}};
    }

    const ObjectTraits* object_traits() const override {
        static const ObjectTraits traits{
            .list = "List.of({0})",
            .throwing = R"(throw new Error("{0}");)",
            .signs = {{"str", {"toString"}}, {"==", {"equals"}}},
            .accidents = {"NullPointerException", "ClassCastException", "StackOverflowError",
                          "OutOfMemoryError", "ConcurrentModificationException",
                          "IllegalFormatException"},
            .errors = {{"value", {"IllegalArgumentException", "NumberFormatException"}},
                       {"state", {"IllegalStateException"}},
                       {"index",
                        {"IndexOutOfBoundsException", "ArrayIndexOutOfBoundsException",
                         "StringIndexOutOfBoundsException", "EmptyStackException",
                         "NoSuchElementException"}},
                       {"key", {"NoSuchElementException", "IllegalArgumentException"}},
                       {"type", {"IllegalArgumentException"}},
                       {"zero", {"ArithmeticException"}}}};
        return &traits;
    }
};

}  // namespace

const Harness& java_harness() {
    static const JavaHarness harness;
    return harness;
}

std::optional<std::string> java_harness_class(const Sources& sources) {
    for (const std::string name : {"GraderCall", "GraderObjects"}) {
        if (file_at(sources.helpers, name + ".java") != nullptr) {
            return "grader." + name;
        }
    }
    return std::nullopt;
}

}  // namespace grader::languages
