#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/languages/java/java.hpp"
#include "grader/languages/java/junit.hpp"
#include "grader/syntax/classes.hpp"

namespace grader::languages {
namespace {

/// The one of a definition's annotations whose last name fits the pattern; null if none does.
syntax::Node annotation_of(const syntax::Node& definition, const std::string& pattern) {
    const syntax::Node modifiers = definition.child(0);
    for (const syntax::Node& one :
         modifiers.is("modifiers") ? modifiers.children() : std::vector<syntax::Node>()) {
        if (syntax::matches(one.field("name").text(), R"((\w+\.)*()" + pattern + ")")) {
            return one;
        }
    }
    return {};
}

/// From the annotation of Gradescope's Java samples.
void read_grading(const syntax::Node& graded, SuiteTest& test) {
    test.weight = graded ? std::optional("1") : std::nullopt;
    for (const syntax::Node& pair : graded.find({"element_value_pair"})) {
        const std::string_view key = pair.field("key").text();
        const auto texts = syntax::string_literals(pair);
        if (key == "max_score") {
            test.weight = pair.field("value").text();
        } else if (key == "name" && !texts.empty()) {
            test.title = texts.front().text;
        } else if (key == "visibility") {
            test.is_hidden = !contains(lower(pair.field("value").text()), "visible");
        }
    }
}

SuiteTest junit_test(const syntax::Outline& outline, const syntax::Subprogram& code,
                     const syntax::Class& owner) {
    SuiteTest test{owner.name + "." + code.name, "", code.begin, code.end, code.name_node.line()};
    const auto titles = syntax::string_literals(annotation_of(code.node, "DisplayName"));
    test.title = titles.empty() ? "" : titles.front().text;
    read_grading(annotation_of(code.node, "GradedTest"), test);
    for (syntax::Node above = code.node; above; above = above.enclosing({"class_declaration"})) {
        if (const syntax::Node disabler = annotation_of(above, "Disabled|Ignore")) {
            test.disablers.push_back(
                blanking(outline.tree().text(), disabler.begin(), disabler.end()));
        }
    }
    return test;
}

}  // namespace

std::vector<SuiteTest> junit_tests_in(const File& file) {
    const syntax::Outline outline({java_syntax(), file.content});
    const std::vector<syntax::Class> classes = syntax::classes_of(outline);
    std::vector<SuiteTest> tests;
    for (const syntax::Class& owner : classes) {
        const auto lineage = syntax::lineage_of(owner, classes);
        const bool is_case = is_among("TestCase", lineage.back()->parents);
        const bool has_objects =
            owner.node.is("class_declaration") && !syntax::has_modifier(owner.node, "abstract");
        for (const syntax::Class* above : lineage) {
            for (const syntax::Subprogram& code : outline.subprograms()) {
                const bool is_test =
                    annotation_of(code.node,
                                  "(Parameterized|Repeated)?Test|TestFactory|TestTemplate") ||
                    (is_case && code.name.starts_with("test") && code.parameters.empty());
                if (has_objects && code.owner_node == above->node && is_test &&
                    std::ranges::count(tests, owner.name + "." + code.name, &SuiteTest::name) ==
                        0) {
                    tests.push_back(junit_test(outline, code, owner));
                }
            }
        }
    }
    std::ranges::stable_sort(tests, {}, &SuiteTest::begin);
    return tests;
}

SuitePart suite_part_at(const File& file, int line) {
    const syntax::Tree tree(java_syntax(), file.content);
    const std::vector<SuiteTest> tests = junit_tests_in(file);
    const auto tests_under = [&](const syntax::Node& node) {
        Strings names;
        for (const SuiteTest& test : tests) {
            if (test.begin >= node.begin() && test.end <= node.end()) {
                names.push_back(test.name);
            }
        }
        return names;
    };
    syntax::Node part = tree.root();
    syntax::Node holder;
    while (part.is({"program", "class_declaration"}) && !tests_under(part).empty()) {
        const std::vector<syntax::Node> inner =
            (part.is("program") ? part : part.field("body")).children();
        const auto found = std::ranges::find_if(inner, [&](const syntax::Node& one) {
            return one.line() <= line && line <= one.last_line();
        });
        if (found == inner.end()) {
            break;
        }
        holder = part;
        part = *found;
    }
    // The framework itself runs these for every test of their class.
    const bool serves_all = part.is({"constructor_declaration", "static_initializer", "block"}) ||
                            annotation_of(part, R"((Before|After)\w*|\w*Rule|Parameters?)") ||
                            syntax::matches(part.field("name").text(), "setUp|tearDown");
    const syntax::Node named = part.field("declarator") ? part.field("declarator") : part;
    return {blanking(file.content, part.begin(), part.end()),
            tests_under(serves_all ? holder : part), std::string(named.field("name").text())};
}

}  // namespace grader::languages
