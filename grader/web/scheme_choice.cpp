#include "grader/web/scheme_choice.hpp"

#include "grader/authoring/draft.hpp"
#include "grader/authoring/scheme/scheme_rubric.hpp"
#include "grader/base/error.hpp"
#include "grader/web/rubric_copy.hpp"

namespace grader::web {

std::optional<ChosenRubric> rubric_of_scheme(const Request& request, const fs::path& copies) {
    const std::vector<fs::path> dropped = request.uploads->files("scheme_file");
    File document{"The pasted scheme", request.field("scheme_text")};
    if (dropped.size() + (trim(document.content).empty() ? 0 : 1) > 1) {
        throw InputError("give one mark scheme: a single file, or pasted text, but not both");
    }
    if (!dropped.empty()) {
        document = {dropped.front().filename(),
                    read_file(dropped.front(), authoring::largest_scheme)};
    } else if (trim(document.content).empty()) {
        return std::nullopt;
    }
    authoring::MarkScheme scheme = authoring::read_mark_scheme(document);
    if (scheme.title.empty()) {
        scheme.title = dropped.empty() ? "My mark scheme" : dropped.front().stem().string();
    }
    const auto [files, notes] =
        authoring::rubric_from_scheme(authoring::id_from(scheme.title), scheme);
    const Scheme made = authoring::load_draft(files)->scheme;
    const fs::path folder = copies / copy_name(made);
    for (const File& file : files) {
        write_file(folder / file.path, file.content);
    }
    return ChosenRubric{.path = folder / authoring::rubric_name,
                        .scheme = made,
                        .is_imported = true,
                        .notes = notes};
}

}  // namespace grader::web
