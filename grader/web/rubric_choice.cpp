#include "grader/web/rubric_choice.hpp"

#include <algorithm>
#include <map>

#include "grader/base/error.hpp"
#include "grader/marking/verify.hpp"
#include "grader/report/pages/for_teacher.hpp"
#include "grader/rubric/load.hpp"
#include "grader/rubric/locate.hpp"
#include "grader/web/library/shelves.hpp"
#include "grader/web/rubric_copy.hpp"
#include "grader/web/scheme_choice.hpp"

namespace grader::web {
namespace {

std::vector<OfferedRubric> read_bundled_rubrics() {
    std::vector<OfferedRubric> offered;
    for (const auto& [id, file] : rubric::bundled_rubrics()) {
        try {
            const Scheme scheme = rubric::load(file)->scheme;
            offered.push_back({file, id, scheme.title, scheme.total});
        } catch (const InputError&) {
            offered.push_back({file, id, id});  // Choosing it shows its faults.
        }
    }
    // The assignments come before the examples.
    std::stable_partition(offered.begin(), offered.end(), [](const OfferedRubric& one) {
        return fs::path(one.path).parent_path().parent_path().filename() == "rubrics";
    });
    return offered;
}

const std::vector<OfferedRubric>& bundled_rubrics() {
    static const std::vector<OfferedRubric> bundled = read_bundled_rubrics();
    return bundled;
}

bool is_bundled(const fs::path& file) {
    return std::ranges::any_of(bundled_rubrics(), [&](const OfferedRubric& one) {
        std::error_code ignored;
        return fs::equivalent(one.path, file, ignored);
    });
}

/// Holds the faults that were found, each ended by a NUL.
fs::path faults_file(const Classes& classes, const Scheme& scheme) {
    return copies_in(classes) / (copy_name(scheme) + ".faults");
}

}  // namespace

Strings faults_of(const Classes& classes, const marking::Marker& marker) {
    const fs::path file = faults_file(classes, marker.scheme());
    if (!fs::exists(file)) {
        const std::string folder = fs::path(marker.rubric_path()).parent_path();
        std::string faults;
        try {
            for (const std::string& fault : marking::verify(marker).faults) {
                faults += report::for_teacher(replace_all(fault, folder + "/", "")) + '\0';
            }
        } catch (const GraderFault&) {
            return {};  // The model answer's language may be one that no student here uses.
        }
        write_file(file, faults);
    }
    return known_faults(classes, marker.scheme());
}

std::vector<OfferedRubric> offered_rubrics(Classes& classes) {
    std::multimap<fs::file_time_type, OfferedRubric, std::greater<>> newest_first;
    for (const std::string& name : classes.names()) {
        try {
            const auto room = classes.open(name);
            const std::string path = room->record().rubric_path();
            const Scheme scheme = room->record().scheme();
            std::error_code absent;
            const fs::file_time_type time = fs::last_write_time(path, absent);
            if (!absent && !is_bundled(path)) {
                newest_first.insert({time, {path, scheme.id, scheme.title, scheme.total, true}});
            }
        } catch (const InputError&) {
            continue;  // The list of classes says what is wrong with it.
        }
    }
    std::vector<OfferedRubric> offered = bundled_rubrics();
    for (const Shelf& shelf : shelves(classes)) {
        const Version& newest = shelf.versions.back();
        offered.push_back({newest.file, shelf.id, newest.title, newest.total, true});
    }
    for (const auto& [time, found] : newest_first) {
        const OfferedRubric& rubric = found;
        const auto same = std::ranges::find_if(offered, [&](const OfferedRubric& one) {
            return one.own && one.id == rubric.id && one.title == rubric.title;
        });
        if (std::error_code ignored; same == offered.end()) {
            offered.push_back(rubric);
        } else if (!is_copy(classes, rubric.path) &&
                   time > fs::last_write_time(same->path, ignored)) {
            *same = rubric;  // The teacher's own file is newer than the library's version.
        }
    }
    return offered;
}

std::optional<ChosenRubric> chosen_rubric(const Request& request, Classes& classes,
                                          const store::Record* record) {
    std::string path = request.field("rubric");
    if (path == from_a_scheme) {
        return rubric_of_scheme(request, copies_in(classes));
    }
    if (path.empty() && !request.uploads->files("rubric_files").empty()) {
        unpack_rubric(*request.uploads);
        std::map<std::string, fs::path> earlier;
        if (record != nullptr) {
            earlier[""] = earlier[record->scheme().id] = record->rubric_path();
        }
        std::vector<OfferedRubric> offered = offered_rubrics(classes);
        std::ranges::stable_sort(offered, std::greater(), &OfferedRubric::own);
        for (const OfferedRubric& rubric : offered) {
            earlier.emplace(rubric.id, rubric.path);
        }
        path = copy_rubric(*request.uploads, copies_in(classes), earlier);
    } else if (path.empty() && record != nullptr) {
        path = record->rubric_path();
        if (std::error_code ignored; !fs::exists(path, ignored)) {
            throw InputError("this class's rubric is no longer where it was; drop it in again");
        }
    } else if (path.empty()) {
        return std::nullopt;
    }
    const marking::Marker marker(path);
    const bool in_use = record != nullptr && record->scheme().version == marker.scheme().version;
    return ChosenRubric{
        path, marker.scheme(),
        in_use || is_bundled(marker.rubric_path()) ? Strings() : faults_of(classes, marker)};
}

Strings known_faults(const Classes& classes, const Scheme& scheme) {
    const fs::path file = faults_file(classes, scheme);
    Strings faults = split(fs::exists(file) ? read_file(file) : "", '\0');
    faults.pop_back();
    return faults;
}

fs::path copies_in(const Classes& classes) {
    return classes.folder() / ".rubrics";
}

bool is_copy(const Classes& classes, const fs::path& rubric) {
    return rubric.lexically_normal().string().starts_with(
        copies_in(classes).lexically_normal().string() + "/");
}

}  // namespace grader::web
