
#include "grader/base/pattern.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/csharp/csharp.hpp"
#include "grader/languages/csharp/rewrites.hpp"

namespace grader::languages {
namespace {

using syntax::Node;

/// The member of GraderHabits that stands for this expression; empty if none does.
std::string stand_in_for(const Node& node, bool skip_pauses, bool uses_static_console) {
    static const RE2 console(
        R"((?:System\.)?Console\.(ReadKey|KeyAvailable|(?:Out|In)putEncoding|Clear|Beep|)"
        R"(Title|(?:Window|Buffer|LargestWindow)(?:Width|Height)|Set(?:Window|Buffer)Size|)"
        R"(Cursor(?:Visible|Left|Top|Size)|[GS]etCursorPosition))");
    static const RE2 chance(R"((?:System\.)?Random\.(Shared))");
    static const RE2 pause(R"((?:System\.[\w.]+\.)?(?:Thread\.(Sleep)|Task\.(Delay)))");
    std::string member;
    std::string other;
    if (node.is("identifier")) {
        const bool is_read_key = uses_static_console && node.text() == "ReadKey" &&
                                 node.parent().is("invocation_expression");
        return is_read_key ? "ReadKey" : "";
    }
    const bool fits =
        node.is("member_access_expression") &&
        (full_match(node.text(), console, &member) || full_match(node.text(), chance, &member) ||
         (skip_pauses && full_match(node.text(), pause, &member, &other)));
    return fits ? member + other : "";
}

bool makes_unseeded_random(const Node& node) {
    const std::string type = node.is("implicit_object_creation_expression") ? target_type(node)
                             : node.is("object_creation_expression")
                                 ? std::string(node.field("type").text())
                                 : "";
    return (type == "Random" || type == "System.Random") && node.text().ends_with("()");
}

}  // namespace

Files without_csharp_habits(Files files, bool skip_pauses) {
    for (File& file : files) {
        const syntax::Tree tree(csharp_syntax(), readable_by_grammar(file.content));
        const bool uses_static_console = contains(file.content, "using static System.Console");
        std::vector<syntax::Edit> edits;
        for (const Node& node : tree.root().descendants()) {
            if (makes_unseeded_random(node)) {
                edits.push_back({node.end() - 1, node.end() - 1, "GraderHabits.Seed()"});
            } else if (const std::string member =
                           stand_in_for(node, skip_pauses, uses_static_console);
                       !member.empty()) {
                edits.push_back(replacing(node, "GraderHabits." + member));
            }
        }
        file.content = as_written(syntax::apply_edits(tree.text(), std::move(edits)));
    }
    return files;
}

}  // namespace grader::languages
