#include "grader/languages/common/linter.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/tools.hpp"
#include "grader/syntax/syntax.hpp"

namespace grader::languages {
namespace {

const std::string linted_folder = "answer/";

}  // namespace

sandbox::Run linter_run(Strings command, const Files& code, const Strings& silencers) {
    Files files;
    for (const File& file : code) {
        files.push_back({linted_folder + file.path, file.content});
        for (const std::string& word : silencers) {
            RE2::GlobalReplace(&files.back().content, syntax::compiled(R"((?i)\b)" + word),
                               std::string(word.size(), 'x'));
        }
        command.push_back(files.back().path);
    }
    return tool_run(std::move(command), std::move(files), {});
}

std::vector<StyleRemark> remarks_in(std::string_view output, const std::string& pattern) {
    const RE2& form = syntax::compiled(pattern);
    std::vector<StyleRemark> remarks;
    for (const std::string& line : lines_of(valid_utf8(output))) {
        std::array<re2::StringPiece, 5> groups;
        if (!form.Match(line, 0, line.size(), RE2::ANCHOR_BOTH, groups.data(), groups.size())) {
            continue;
        }
        const auto group = [&](const char* name) {
            return std::string(
                groups.at(static_cast<std::size_t>(form.NamedCapturingGroups().at(name))));
        };
        const std::string file = group("file");
        const std::size_t folder = file.find(linted_folder);
        remarks.push_back(
            {{folder == std::string::npos ? "" : file.substr(folder + linted_folder.size()),
              static_cast<int>(parse_number(group("line")).value_or(1)), group("text")},
             group("rule")});
    }
    return remarks;
}

void linter_failed(const Linter& linter, const std::string& words) {
    throw GraderFault(fmt::format("{} failed; check the rubric's rules for it. {}",
                                  linter.tool().title, shorten(trim(valid_utf8(words)), 400)));
}

}  // namespace grader::languages
