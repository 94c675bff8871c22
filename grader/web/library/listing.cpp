#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/report/pages/difference.hpp"
#include "grader/web/library/routes.hpp"
#include "grader/web/rubric_choice.hpp"
#include "grader/web/wording.hpp"

namespace grader::web {
namespace {

constexpr std::size_t most_changed_lines = 60;

std::string url_outside(const OfferedRubric& rubric) {
    return "/rubrics/" + fingerprint(rubric.path).substr(0, 12);
}

std::string worth(double total) {
    return total > 0 ? counted(total, "mark") : "Cannot be read";
}

std::string day_of(const Version& version) {
    std::tm wall{};
    localtime_r(&version.time, &wall);
    return date_of(store::Time{timegm(&wall)});
}

std::string text_of(const Version& version) {
    std::error_code ignored;
    return fs::exists(version.file, ignored) ? decode_text(read_file(version.file)) : "";
}

Fields version_row(const Shelf& shelf, std::size_t number, const Strings& used_by) {
    const Version& version = shelf.versions[number - 1];
    Fields::List lines;
    std::vector<report::ChangedLine> changes;
    if (number > 1) {
        changes = report::changed_lines(text_of(shelf.versions[number - 2]), text_of(version));
    }
    for (std::size_t at = 0; at < std::min(changes.size(), most_changed_lines); ++at) {
        lines.emplace_back().text("text", changes[at].text).flag("added", changes[at].is_added);
    }
    const std::size_t unlisted = changes.size() - lines.size();
    Fields fields;
    fields.text("number", std::to_string(number))
        .text("date", day_of(version))
        .text("worth", worth(version.total))
        .text("note", version.note)
        .flag("newest", number == shelf.versions.size())
        .text("used_by", in_words(used_by))
        .text("unlisted", unlisted > 0 ? counted(static_cast<double>(unlisted), "more line") : "")
        .list("lines", std::move(lines));
    return fields;
}

}  // namespace

Strings classes_marked_by(Classes& classes, const std::string& id) {
    Strings names = classes.names();
    std::erase_if(names, [&](const std::string& name) {
        try {
            return classes.open(name)->record().scheme().id != id;
        } catch (const InputError&) {
            return true;  // The list of classes says what is wrong with it.
        }
    });
    return names;
}

Shelf visited_shelf(const Visit& visit) {
    const std::string url = "/rubrics/" + visit.request.path.at(1);
    for (const Shelf& shelf : shelves(visit.desk.classes)) {
        if (shelf.url() == url) {
            return shelf;
        }
    }
    for (const OfferedRubric& rubric : offered_rubrics(visit.desk.classes)) {
        if (url_outside(rubric) == url) {
            return {rubric.id,
                    {{.file = rubric.path, .title = rubric.title, .total = rubric.total}}};
        }
    }
    throw NotFound("There is no such rubric in the library.");
}

Response library_page(const Visit& visit) {
    Classes& classes = visit.desk.classes;
    Fields::List own;
    for (const Shelf& shelf : shelves(classes)) {
        const Version& newest = shelf.versions.back();
        own.emplace_back()
            .text("link", shelf.url())
            .text("title", newest.title)
            .text("about", fmt::format("{} · version {}, {}", worth(newest.total),
                                       shelf.versions.size(), day_of(newest)));
    }
    Fields::List bundled;
    for (const OfferedRubric& rubric : offered_rubrics(classes)) {
        if (!is_copy(classes, rubric.path)) {
            (rubric.own ? own : bundled)
                .emplace_back()
                .text("link", url_outside(rubric))
                .text("title", rubric.title)
                .text("about", worth(rubric.total) + (rubric.own ? " · in a folder of yours" : ""));
        }
    }
    return framed({"Rubrics", "library", Fields().list("own", own).list("bundled", bundled)});
}

Response shelf_page(const Visit& visit) {
    Classes& classes = visit.desk.classes;
    const Shelf shelf = visited_shelf(visit);
    const Version& newest = shelf.versions.back();
    const bool is_kept = is_copy(classes, newest.file);
    const Strings class_names = classes_marked_by(classes, shelf.id);
    std::vector<Strings> used_by(shelf.versions.size() + 1);
    for (const std::string& name : class_names) {
        used_by[shelf.number_for(classes.open(name)->record()).value_or(0)].push_back(name);
    }
    Fields::List versions;
    for (std::size_t number = is_kept ? shelf.versions.size() : 0; number > 0; --number) {
        versions.push_back(version_row(shelf, number, used_by[number]));
    }
    return framed({newest.title, "shelf",
                   Fields()
                       .text("link", "/rubrics/" + visit.request.path.at(1))
                       .text("title", newest.title)
                       .text("worth", worth(newest.total))
                       .text("path", newest.file.string())
                       .text("path_in_link", url_encoded(newest.file.string()))
                       .text("yaml", text_of(newest))
                       .list("versions", std::move(versions))
                       .text("trial", draw_trial({.rubric = newest.file}, class_names,
                                                 visit.request.field("class")))});
}

}  // namespace grader::web
