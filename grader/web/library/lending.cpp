#include <fmt/core.h>

#include <algorithm>

#include "grader/authoring/copy.hpp"
#include "grader/authoring/editing/edited_yaml.hpp"
#include "grader/authoring/scheme/mark_scheme.hpp"
#include "grader/authoring/whole_rubric.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/intake/files/zip.hpp"
#include "grader/rubric/load.hpp"
#include "grader/web/library/routes.hpp"
#include "grader/web/pages/added_work.hpp"
#include "grader/web/rubric_choice.hpp"

namespace grader::web {
namespace {

/// From 1: the one that the field `version` names, or else the newest.
std::size_t wanted_number(const Request& request, const Shelf& shelf) {
    const std::string text = request.field("version");
    const std::int64_t number =
        text.empty() ? std::ssize(shelf.versions) : whole_number(text).value_or(0);
    if (number < 1 || number > std::ssize(shelf.versions)) {
        throw NotFound("This rubric has no such version.");
    }
    return static_cast<std::size_t>(number);
}

Response zipped_folder(const std::string& name, Files files) {
    for (File& file : files) {
        file.path = name + "/" + file.path;
    }
    return {.body = intake::zip_of(files), .type = "application/zip", .download_as = name + ".zip"};
}

Response go_to(const Shelf& shelf, const std::string& message) {
    return reply({{"go", shelf.url()}, {"message", message}});
}

}  // namespace

Response add_rubric(const Visit& visit) {
    const Request& request = visit.request;
    if (request.uploads->files("rubric_files").empty()) {
        throw InputError("choose a rubric's file, its folder, or the zip that was exported");
    }
    const ChosenRubric rubric = chosen_rubric(request, visit.desk.classes).value_or(ChosenRubric());
    if (!rubric.faults.empty()) {
        return reply({{"html", draw_rubric_faults(rubric.faults)}});
    }
    const Shelf shelf = shelve(visit.desk.classes, rubric.path, "Dropped in");
    return go_to(shelf, fmt::format("It is in the library, as version {}.", shelf.versions.size()));
}

Response duplicate_rubric(const Visit& visit) {
    Classes& classes = visit.desk.classes;
    const Version original = visited_shelf(visit).versions.back();
    const std::string title(trim(visit.request.field("title")));
    if (title.empty()) {
        throw InputError("give the copy a title");
    }
    const std::vector<OfferedRubric> taken = offered_rubrics(classes);
    std::string id = authoring::id_from(title);
    for (int number = 2; std::ranges::count(taken, id, &OfferedRubric::id) > 0; ++number) {
        id = fmt::format("{}-{}", authoring::id_from(title), number);
    }
    authoring::EditedYaml text(decode_text(read_file(original.file)));
    text.set({"id"}, authoring::scalar(id));
    text.set({"title"}, authoring::scalar(title));
    const Version copy =
        rewritten(classes, version_of(classes, original.file, ""), text.text(), "");
    return go_to(shelve(classes, copy.file, "A copy of “" + original.title + "”"),
                 "This is the copy.");
}

Response bring_back_version(const Visit& visit) {
    const Shelf shelf = visited_shelf(visit);
    const std::size_t number = wanted_number(visit.request, shelf);
    return go_to(
        shelve(visit.desk.classes, shelf.versions[number - 1].file,
               fmt::format("Version {} was brought back", number)),
        fmt::format("Version {} is the newest again. No class’s marks have changed.", number));
}

Response remove_rubric(const Visit& visit) {
    Classes& classes = visit.desk.classes;
    const Shelf shelf = visited_shelf(visit);
    for (const std::string& name : classes_marked_by(classes, shelf.id)) {
        if (is_copy(classes, classes.open(name)->record().rubric_path())) {
            throw InputError(fmt::format("the class “{}” is marked by it, so it stays", name));
        }
    }
    change_shelf(classes, shelf.id, [](std::vector<Version>& versions) { versions.clear(); });
    return reply({{"go", "/rubrics"}, {"message", "It has left the library."}});
}

Response export_rubric(const Visit& visit) {
    const Shelf shelf = visited_shelf(visit);
    const Version& version = shelf.versions[wanted_number(visit.request, shelf) - 1];
    return zipped_folder(authoring::id_from(shelf.id), authoring::whole_rubric(version.file));
}

Response hand_out_rubric(const Visit& visit) {
    const Shelf shelf = visited_shelf(visit);
    return zipped_folder(
        authoring::id_from(shelf.id) + "-check",
        authoring::copy_without_reference(*rubric::load(shelf.versions.back().file),
                                          authoring::Hidden::withhold));
}

}  // namespace grader::web
