#include "grader/web/pages/class_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/report/pages/class_facts.hpp"
#include "grader/store/backups.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"
#include "grader/web/wording.hpp"

namespace grader::web {
namespace {

Fields class_row(Classes& classes, const std::string& name) {
    Fields fields;
    fields.text("name", name)
        .text("link", class_url(name))
        .flag("movable", classes.is_kept_here(name));
    try {
        const auto room = classes.open(name);
        const auto students = room->students();
        const double pending = report::pending_marks(*students);
        const auto [first, last] = room->record().dates();
        fields.text("date", date_of(first))
            .text("changed", date_of(last) == date_of(first) ? "" : date_of(last))
            .text("assignment", room->record().scheme().title)
            .text("size", counted(static_cast<double>(students->size()), "student"))
            .text("pending", pending > 0 ? format_number(pending) : "")
            .flag("unfinished", room->record().coverage().unfinished);
    } catch (const InputError& error) {
        fields.flag("backup", !store::backups_of(classes.folder_of(name)).empty());
        fields.text("fault", in_desk_words(replace_all(
                                 error.what(), classes.folder_of(name).string() + "/", "")));
    }
    return fields;
}

std::string deleted_url(const std::string& name) {
    return "/deleted/" + url_encoded(name) + "/";
}

}  // namespace

std::string draw_class_list(Classes& classes) {
    Fields::List rows;
    for (const std::string& name : classes.names()) {
        rows.push_back(class_row(classes, name));
    }
    Fields::List deleted;
    for (const std::string& name : classes.deleted()) {
        deleted.emplace_back().text("name", name).text("link", deleted_url(name));
    }
    return draw("class_list", Fields()
                                  .list("classes", std::move(rows))
                                  .list("deleted", std::move(deleted))
                                  .text("folder", classes.folder().string()));
}

Response rename_class(const Visit& visit) {
    Classes& classes = visit.desk.classes;
    const std::string name = classes.rename(visit.class_name(), visit.request.field("name"));
    for (const std::string& other : classes.names()) {
        ComparisonSettings settings = read_comparison_settings(classes.folder_of(other));
        if (is_among(visit.class_name(), settings.classes)) {
            std::ranges::replace(settings.classes, visit.class_name(), name);
            write_comparison_settings(classes.folder_of(other), settings);
        }
    }
    return reply({{"message", fmt::format("The class is now called {}.", name)}});
}

Response delete_class(const Visit& visit) {
    const std::string name = visit.desk.classes.remove(visit.class_name());
    return reply({{"message", fmt::format("Deleted {}.", visit.class_name())},
                  {"undo", name},
                  {"undo_at", deleted_url(name) + "restore"}});
}

Response restore_class(const Visit& visit) {
    const std::string name = visit.desk.classes.restore(visit.class_name());
    return reply({{"message", fmt::format("{} is back.", name)}});
}

Response restore_backup(const Visit& visit) {
    const std::string backup = visit.desk.classes.restore_backup(visit.class_name());
    visit.room()->redraw_soon();
    return reply({{"message", fmt::format("{} is back, as it was on {}.", visit.class_name(),
                                          backup.substr(0, backup.find('_')))}});
}

Response erase_class(const Visit& visit) {
    visit.desk.classes.erase(visit.class_name());
    return reply({{"message", fmt::format("{} is gone for good.", visit.class_name())}});
}

}  // namespace grader::web
