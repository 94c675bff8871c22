#include "grader/kinds/source/files.hpp"

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/check/wording.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::check {
namespace {

bool imports(const SourceFile& file, const std::string& module) {
    for (const syntax::Node& statement :
         file.outline.tree().root().find({"import_statement", "import_from_statement"})) {
        if (std::ranges::count(syntax::identifiers(statement), module, &syntax::Node::text) > 0) {
            return true;
        }
    }
    return false;
}

std::vector<SourceFile> outline_files(const Answer& answer) {
    std::vector<SourceFile> files;
    const auto grammar = syntax::grammar_of(answer.language().name());
    if (!grammar) {
        return files;
    }
    bool unwieldy = false;
    const auto add = [&](const File& file) {
        syntax::Tree tree(*grammar, file.content);
        unwieldy = unwieldy || syntax::is_unwieldy(tree);
        if (!unwieldy) {
            files.push_back({file.path, syntax::Outline(std::move(tree))});
        }
    };
    add(answer.sources().main());
    // An earlier attempt that was handed in beside the program is no part of it.
    for (std::size_t user = 0; user < files.size(); ++user) {
        for (const File& file : answer.sources().files) {
            if (!languages::is_written_in(file, answer.language()) ||
                std::ranges::count(files, file.path, &SourceFile::path) > 0) {
                continue;
            }
            if (*grammar == syntax::Grammar::python
                    ? imports(files[user], languages::stem_of(file.path))
                    : user == 0 && !answer.language().has_entry_point(file.content)) {
                add(file);
            }
        }
    }
    if (unwieldy) {
        files.clear();
    }
    return files;
}

}  // namespace

Evidence SourceFile::evidence(std::string_view message, const syntax::Node& node) const {
    constexpr std::size_t longest = 300;
    Evidence made{shorten(message, 2 * longest)};
    if (node) {
        const std::string_view line = line_around(outline.tree().text(), node.begin());
        made.source = SourceLine{path, node.line(), shorten(line, longest)};
    }
    return made;
}

const std::vector<SourceFile>& source_files(Answer& answer) {
    return answer.shared<std::vector<SourceFile>>("", [&] { return outline_files(answer); });
}

bool is_run(Answer& answer, const SourceFile& file, const syntax::Subprogram* subprogram) {
    if (subprogram == nullptr || file.outline.main_reaches(*subprogram)) {
        return true;
    }
    for (const SourceFile& other : source_files(answer)) {
        for (const syntax::Call& call : other.outline.calls()) {
            const syntax::Subprogram* called =
                &other == &file ? nullptr : file.outline.subprogram(call.name);
            if (called != nullptr && called->name == call.name &&
                (called == subprogram || file.outline.reaches(called, *subprogram))) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace grader::check
