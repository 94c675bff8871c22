#include "grader/web/pages/work.hpp"

#include <algorithm>

#include "grader/base/hash.hpp"
#include "grader/report/pages/listing.hpp"
#include "grader/report/pages/pictures.hpp"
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

/// With no `line`, it is the pattern from which the page makes a box for any line.
std::string draw_line_comment(const std::string& link, const std::string& path,
                              const std::string& line, const std::string& text) {
    // Comments whose code has gone all have line 0.
    const std::string key = fingerprint(link + path + (line == "0" ? text : "")).substr(0, 10);
    return std::string(
        trim(draw("line_comment",
                  Fields()
                      .text("id", "comment-" + key + "-" + line)
                      .text("link", link)
                      .text("path", path)
                      .text("line", line)
                      .text("text", text)
                      .text("label", line == "0" ? "Comment on earlier code"
                                                 : "Comment on " + path + ", line " + line))));
}

Fields::List listings_of(const store::StudentView& student, const Files& files,
                         const std::vector<SourceLine>& flagged, const std::string& link) {
    Fields::List listings;
    for (const File& file : files) {
        report::ListingStyle style = report::listing_style(student, file, flagged);
        for (const store::LineComment& comment : student.line_comments) {
            if (comment.file == file.path) {
                style.below[comment.line] =
                    draw_line_comment(link, file.path, std::to_string(comment.line), comment.text);
            }
        }
        listings.emplace_back()
            .text("listing", report::draw_listing(file, style))
            .text("pattern", draw_line_comment(link, file.path, "", ""));
    }
    return listings;
}

Fields::List comments_on_lost_lines(const store::StudentView& student, const std::string& link) {
    Fields::List comments;
    for (const store::LineComment& comment : student.line_comments) {
        if (comment.line == 0) {
            comments.emplace_back()
                .text("code", trim(comment.code))
                .text("box", draw_line_comment(link, comment.file, "0", comment.text));
        }
    }
    return comments;
}

}  // namespace

std::string draw_work(const Classroom& room, const store::StudentView& student, Files files,
                      const std::vector<SourceLine>& flagged) {
    std::stable_partition(files.begin(), files.end(), [&](const File& file) {
        return file.path == student.main_file ||
               std::ranges::count(student.line_comments, file.path, &store::LineComment::file) >
                   0 ||
               std::ranges::find(flagged, file.path, &SourceLine::file) != flagged.end();
    });
    // A game in progress is kept while the page is drawn again, unless other work is marked now.
    const std::string version =
        fingerprint(student.file_stem + student.main_file + fingerprint(files));
    const std::string link = room.url("students/" + student.file_stem);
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
                            .text("pictures",
                                  report::draw_pictures(student.pictures, student.model_pictures))
                            .flag("playable", !student.language.empty())
                            .text("version", version)
                            .text("link", link)
                            .list("listings", listings_of(student, listed, flagged, link))
                            .list("lost", comments_on_lost_lines(student, link))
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
