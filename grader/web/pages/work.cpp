#include "grader/web/pages/work.hpp"

#include <algorithm>

#include "grader/base/hash.hpp"
#include "grader/report/pages/listing.hpp"
#include "grader/report/pages/student.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"

namespace grader::web {
namespace {

/// An IDE's project can hold thousands of files; the rest are only named.
constexpr std::size_t most_files_shown = 12;

/// The media type, by content. SVG is left out, as it can hold a script.
std::string picture_type(std::string_view bytes) {
    return bytes.starts_with("\x89PNG")        ? "image/png"
           : bytes.starts_with("\xFF\xD8\xFF") ? "image/jpeg"
           : bytes.starts_with("GIF8")         ? "image/gif"
                                               : "";
}

}  // namespace

std::string draw_work(const Classroom& room, const store::StudentView& student, Files files,
                      const std::vector<SourceLine>& flagged) {
    std::stable_partition(files.begin(), files.end(), [&](const File& file) {
        return file.path == student.main_file ||
               std::ranges::find(flagged, file.path, &SourceLine::file) != flagged.end();
    });
    // A game in progress is kept while the page is drawn again, unless other work is marked now.
    const std::string version =
        fingerprint(student.file_stem + student.main_file + fingerprint(files));
    Files listed;
    Fields::List others;
    for (File& file : files) {
        if (listed.size() < most_files_shown && report::is_listable(file)) {
            listed.push_back(std::move(file));
            continue;
        }
        others.emplace_back()
            .text("path", file.path)
            .text("link", room.url("students/" + student.file_stem +
                                   "/file?path=" + url_encoded(file.path)))
            .flag("picture",
                  others.size() <= most_files_shown && !picture_type(file.content).empty());
    }
    return draw("work", Fields()
                            .flag("playable", !student.language.empty())
                            .text("version", version)
                            .text("link", room.url("students/" + student.file_stem))
                            .text("listings", report::draw_files(student, listed, flagged))
                            .list("others", std::move(others)));
}

Response student_file(const Visit& visit) {
    Files files = visit.room()->record().shown_files(visit.student().id);
    const auto file = std::ranges::find(files, visit.request.field("path"), &File::path);
    if (file == files.end()) {
        throw NotFound("This student handed in no such file.");
    }
    const std::string type = picture_type(file->content);
    return {.body = std::move(file->content),
            .type = type.empty() ? "application/octet-stream" : type,
            .download_as = fs::path(file->path).filename()};
}

}  // namespace grader::web
