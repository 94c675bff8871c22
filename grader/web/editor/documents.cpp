#include "grader/web/editor/documents.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/authoring/draft.hpp"
#include "grader/authoring/scheme/entries.hpp"
#include "grader/authoring/scheme/scheme_rubric.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/intake.hpp"
#include "grader/languages/detect.hpp"
#include "grader/text/word_lists.hpp"
#include "grader/web/wording.hpp"

namespace grader::web {
namespace {

std::optional<File> document_in(const Uploads& uploads, const std::string& field,
                                const std::string& what) {
    const std::vector<fs::path> files = uploads.files(field);
    if (files.size() > 1) {
        throw InputError(fmt::format("give {} as a single file", what));
    }
    if (files.empty()) {
        return std::nullopt;
    }
    return File{files.front().filename(), read_file(files.front(), authoring::largest_scheme)};
}

/// Runs `read`, and turns a document that cannot be read into a note.
void noting_failure(Strings& notes, const std::string& what, const std::function<void()>& read) {
    try {
        read();
    } catch (const intake::Refusal& refusal) {
        notes.push_back(fmt::format("{} could not be read: {}.", what, in_desk_words(refusal)));
    } catch (const InputError& error) {
        notes.push_back(fmt::format("{} could not be read: {}.", what, error.what()));
    }
}

void read_sheet(const File& sheet, authoring::MarkScheme& scheme, AboutDraft& about) {
    constexpr std::size_t longest_sheet = 30'000;
    constexpr std::size_t longest_title = 70;
    intake::Paragraphs paragraphs = intake::read_paragraphs(sheet);
    // "Mark scheme" names the document, and not the assignment.
    if (partial_match(scheme.title, text::with_word_lists(R"((?i)^{scheme_titles}\b)"))) {
        scheme.title.clear();
    }
    for (const intake::Paragraph& paragraph : paragraphs) {
        if (scheme.title.empty() && trim(about.sheet).empty() &&
            paragraph.text.size() <= longest_title) {
            scheme.title = paragraph.text;
        }
        about.sheet += (paragraph.as_typed.empty() ? paragraph.text : paragraph.as_typed) + "\n";
    }
    about.sheet = shorten(about.sheet, longest_sheet);
    for (const std::string& example : authoring::scheme::take_examples(paragraphs)) {
        if (!is_among(example, scheme.examples)) {
            scheme.examples.push_back(example);
        }
    }
}

}  // namespace

void Brought::enter(authoring::EditedYaml& rubric) const {
    if (!reference.empty()) {
        const yaml::Node* old = rubric.find({"reference"});
        rubric.set(old != nullptr && !old->items.empty() ? Strings{"reference", "0"}
                                                         : Strings{"reference"},
                   authoring::scalar(reference));
    }
    for (const std::string& path : data) {
        const yaml::Node* old = rubric.find({"files"});
        if (old != nullptr && old->kind == yaml::Node::Kind::map) {
            rubric.set({"files", fs::path(path).filename()}, "file: " + authoring::scalar(path));
        } else {
            rubric.extend({"files"}, authoring::scalar(path));
        }
    }
}

Brought brought_by(const Uploads& uploads) {
    Brought brought;
    if (const std::vector<fs::path> files = uploads.files("model"); !files.empty()) {
        const Submission model =
            intake::read_answer(files.size() == 1 ? files.front() : uploads.folder("model"));
        if (languages::detect(model, {}).outcome != languages::Detection::Outcome::found) {
            throw InputError(
                "no program that the desk can run was found in the model answer; give its source "
                "code, as files or a zip");
        }
        // A folder of its own keeps it apart from the files of an earlier one.
        const std::string folder = "solution-" + fingerprint(model.files).substr(0, 6);
        for (const File& file : model.files) {
            brought.files.push_back({folder + "/" + file.path, file.content});
        }
        brought.reference = model.files.size() == 1 ? brought.files.front().path : folder;
    }
    for (const fs::path& path : uploads.files("data")) {
        brought.data.push_back("data/" + path.filename().string());
        brought.files.push_back(
            {brought.data.back(), read_file(path, yaml::Document::largest_named_file)});
    }
    return brought;
}

FirstDraft first_draft(const Request& request) {
    const Uploads& uploads = *request.uploads;
    const std::optional<File> sheet = document_in(uploads, "sheet", "the sheet");
    std::optional<File> marks = document_in(uploads, "scheme_file", "the mark scheme");
    const std::string pasted = request.field("scheme_text");
    if (!trim(pasted).empty()) {
        if (marks) {
            throw InputError("give one mark scheme: a single file, or pasted text, but not both");
        }
        marks = File{"My mark scheme", pasted};
    }
    const Brought brought = brought_by(uploads);
    marks = marks ? marks : sheet;

    AboutDraft about;
    authoring::MarkScheme scheme;
    if (marks) {
        noting_failure(about.notes, "The marks",
                       [&] { scheme = authoring::read_mark_scheme(*marks); });
    }
    if (sheet) {
        Strings said_already;
        noting_failure(sheet == marks ? said_already : about.notes, "The sheet",
                       [&] { read_sheet(*sheet, scheme, about); });
    }
    if (scheme.title.empty()) {
        scheme.title = marks ? fs::path(marks->path).stem().string() : "My assignment";
    }
    const std::string id = authoring::id_from(scheme.title);
    authoring::RubricText started(fmt::format("format: 1\nid: {}\ntitle: {}\ntotal: 0\n",
                                              authoring::scalar(id),
                                              authoring::scalar(scheme.title)));
    brought.enter(started);
    started.set({"mend"}, "true");
    started.set({"sections"}, "[]");
    Files files = brought.files;
    if (scheme.line_count() == 0) {
        files.push_back({authoring::rubric_name, started.text()});
        return {files, about};
    }
    started.add_criterion("marks", "A line that gives way to the scheme's", 1);
    files.push_back({authoring::rubric_name, started.text()});
    const authoring::SchemeRubric made =
        authoring::rubric_from_scheme(id, scheme, files, nullptr, true);
    append(about.notes, made.notes);
    for (const authoring::MarkScheme::Section& section : scheme.sections) {
        for (const authoring::MarkScheme::Line& line : section.lines) {
            about.details[line.id] = line.details;
        }
    }
    return {made.files, about};
}

}  // namespace grader::web
