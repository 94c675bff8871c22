#include <fmt/core.h>

#include <map>

#include "grader/base/cores.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/text.hpp"
#include "grader/report/data/replacement.hpp"
#include "grader/report/data/results.hpp"
#include "grader/report/pages/pages.hpp"
#include "grader/store/backups.hpp"
#include "grader/store/folder_lock.hpp"

namespace grader::report {
namespace {

/// For each page's file stem, a fingerprint of what it was drawn from; empty while in doubt.
using PageStamps = std::map<std::string, std::string>;

constexpr std::string_view stamps_file = ".drawn";

PageStamps read_stamps(const fs::path& folder) {
    PageStamps stamps;
    if (fs::exists(folder / stamps_file)) {
        for (const std::string& line : lines_of(read_file(folder / stamps_file))) {
            if (const Strings parts = split(line, ' '); parts.size() == 2 && !contains(line, "/")) {
                stamps[parts[0]] = parts[1];
            }
        }
    }
    return stamps;
}

void write_stamps(const fs::path& folder, const PageStamps& stamps) {
    std::string text;
    for (const auto& [stem, stamp] : stamps) {
        text += fmt::format("{} {}\n", stem, stamp);
    }
    write_file(folder / stamps_file, text);
}

std::string stamp_of(const Scheme& scheme, const store::StudentSummary& student) {
    // Another build of the program may draw the same marks differently.
    return fingerprint(fmt::format("{} {} {} {} {} {} {} {} {}", build_identity(), scheme.version,
                                   store::describe_mark(student), student.revision,
                                   student.handed_in.value_or(0), student.deadline.value_or(0),
                                   student.late, student.late_penalty, student.band));
}

fs::path page_path(const fs::path& folder, const std::string& stem) {
    return folder / "feedback" / (stem + ".html");
}

void write_if_changed(const fs::path& path, std::string_view content) {
    std::error_code absent;
    if (fs::file_size(path, absent) != content.size() || read_file(path) != content) {
        write_file(path, content);
    }
}

void draw_pages(const store::Record& record, const Scheme& scheme, const Strings& ids) {
    share_among_cores(ids.size(), [&](std::size_t at) {
        const store::StudentView student = record.student(ids[at]);
        write_if_changed(page_path(record.folder(), student.file_stem),
                         feedback_page(scheme, student, record.shown_files(ids[at])));
    });
}

void redraw_results_json(const store::Record& record) {
    Replacement file(record.folder() / "results.json");
    results_json(record, [&](std::string_view piece) { file.add(piece); });
    file.finish();
}

void redraw_feedback(const store::Record& record) {
    const fs::path& folder = record.folder();
    const Scheme scheme = record.scheme();
    PageStamps drawn = read_stamps(folder);
    PageStamps wanted;
    Strings to_draw;
    for (const store::StudentSummary& student : record.summaries()) {
        const std::string& stem = student.file_stem;
        wanted[stem] = stamp_of(scheme, student);
        if (drawn[stem] != wanted[stem] || !fs::exists(page_path(folder, stem))) {
            drawn[stem].clear();
            to_draw.push_back(student.id);
        }
    }
    if (drawn == wanted) {
        return;
    }
    write_stamps(folder, drawn);
    Replacement::remove_drafts(folder / "feedback");
    for (const auto& [stem, stamp] : drawn) {
        if (!wanted.contains(stem)) {
            fs::remove(page_path(folder, stem));
        }
    }
    draw_pages(record, scheme, to_draw);
    write_stamps(folder, wanted);
}

}  // namespace

void redraw(const store::Record& record) {
    const fs::path& folder = record.folder();
    const auto lock = store::FolderLock::for_drawing(folder);
    Replacement::remove_drafts(folder);
    redraw_results_json(record);
    write_if_changed(folder / "marks.csv", marks_csv(record));
    redraw_feedback(record);
    write_if_changed(folder / "index.html", class_page(record));
    store::back_up(record);
}

}  // namespace grader::report
