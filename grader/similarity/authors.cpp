#include "grader/similarity/authors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/intake/intake.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/detect.hpp"
#include "grader/languages/registry.hpp"
#include "grader/store/record.hpp"

namespace grader::similarity {
namespace {

constexpr std::size_t most_source_bytes = 256 * 1024;

bool is_source(const File& file, const languages::Language& written_in) {
    return languages::is_written_in(file, written_in) ||
           is_among(languages::extension_of(file.path), written_in.header_extensions());
}

/// The main file, then the others in its language, as far as the limit allows.
Files source_files(Files files, const std::string& main, const languages::Language& written_in) {
    std::ranges::stable_sort(files, {}, [&](const File& file) { return file.path != main; });
    Files kept;
    std::size_t room = most_source_bytes;
    for (File& file : files) {
        if (file.path == main && file.content.size() > room) {
            file.content.resize(file.content.rfind('\n', room - 1) + 1);
        }
        if ((file.path == main || is_source(file, written_in)) && file.content.size() <= room) {
            room -= file.content.size();
            kept.push_back(std::move(file));
        }
    }
    return kept;
}

/// `known` is the language that it was marked in, if any.
Answer code_of(const Submission& submission, const languages::Language* known) {
    languages::Detection found = languages::detect(
        submission, known != nullptr ? std::vector{known} : languages::all_languages());
    Answer answer{.id = submission.id, .name = submission.name};
    if (found.language != nullptr && has_normal_form(found.language->name())) {
        answer.language = found.language->name();
        answer.files =
            source_files(std::move(found.sources.files), found.sources.main_file, *found.language);
    }
    return answer;
}

}  // namespace

std::vector<Author> marked_authors(const fs::path& results) {
    const auto record = std::make_shared<const store::Record>(results);
    std::vector<Author> authors;
    for (const store::StudentSummary& student : record->summaries()) {
        if (student.status != Status::missing) {
            const Submission blank{
                .id = student.shown_id, .name = student.shown_name, .main_file = student.main_file};
            const auto load = [record, blank, id = student.id,
                               known = languages::find_language(student.language)] {
                Submission submission = blank;
                submission.files = record->shown_files(id);
                return code_of(submission, known);
            };
            authors.push_back({student.shown_id, student.id, load});
        }
    }
    return authors;
}

std::vector<Author> unmarked_authors(const fs::path& answers) {
    std::vector<Author> authors;
    for (intake::Entry& entry : intake::read_class({answers}).entries) {
        authors.push_back({entry.person.id, entry.person.id,
                           [load = std::move(entry.load)] { return code_of(load(), nullptr); }});
    }
    return authors;
}

Prints starter_prints(const fs::path& path) {
    std::map<std::string, Files> by_language;
    for (const File& file : intake::read_answer(path).files) {
        const Answer code = code_of({.files = {file}}, nullptr);
        if (!code.files.empty()) {
            by_language[code.language].push_back(code.files.front());
        }
    }
    if (by_language.empty()) {
        throw InputError(fmt::format(
            "{}: holds no starter code that can be read; give the source files that students got",
            path.string()));
    }
    Prints prints;
    for (const auto& [name, files] : by_language) {
        const Prints more = prints_of(normal_form_of(name, files));
        prints.insert(prints.end(), more.begin(), more.end());
    }
    return prints;
}

}  // namespace grader::similarity
