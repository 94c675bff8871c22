#include "grader/web/rubric_choice.hpp"

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/rubric/load.hpp"
#include "grader/rubric/locate.hpp"

namespace grader::web {
namespace {

std::vector<OfferedRubric> read_bundled_rubrics() {
    std::vector<OfferedRubric> offered;
    for (const auto& [id, file] : rubric::bundled_rubrics()) {
        try {
            const Scheme scheme = rubric::load(file)->scheme;
            offered.push_back({file, scheme.title, scheme.total});
        } catch (const InputError&) {
            offered.push_back({file, id});  // Choosing it shows its faults.
        }
    }
    // The assignments come before the examples.
    std::stable_partition(offered.begin(), offered.end(), [](const OfferedRubric& one) {
        return fs::path(one.path).parent_path().parent_path().filename() == "rubrics";
    });
    return offered;
}

/// The topmost `rubric.yaml`, or else the only YAML file.
fs::path rubric_among(std::vector<fs::path> files) {
    std::erase_if(files, [](const fs::path& file) {
        const std::string extension = lower(file.extension().string());
        return extension != ".yaml" && extension != ".yml";
    });
    if (files.size() > 1) {
        std::erase_if(files,
                      [](const fs::path& file) { return lower(file.stem().string()) != "rubric"; });
    }
    if (files.empty()) {
        throw InputError("those files hold no rubric.yaml; choose the rubric's own folder");
    }
    return std::ranges::min(files, {}, [](const fs::path& file) { return file.native().size(); });
}

}  // namespace

std::vector<OfferedRubric> offered_rubrics(Classes& classes) {
    static const std::vector<OfferedRubric> bundled = read_bundled_rubrics();
    std::vector<OfferedRubric> offered = bundled;
    for (const std::string& name : classes.names()) {
        try {
            const auto room = classes.open(name);
            const std::string path = room->record().rubric_path();
            const Scheme scheme = room->record().scheme();
            std::error_code ignored;
            const bool listed = std::ranges::any_of(offered, [&](const OfferedRubric& one) {
                return fs::equivalent(one.path, path, ignored) ||
                       (one.own && one.title == scheme.title);
            });
            if (!listed && fs::exists(path, ignored)) {
                offered.push_back({path, scheme.title, scheme.total, true});
            }
        } catch (const InputError&) {
            continue;  // The list of classes says what is wrong with it.
        }
    }
    return offered;
}

std::string chosen_rubric(const Request& request, const Classes& classes) {
    if (!request.field("rubric").empty()) {
        return request.field("rubric");
    }
    const std::vector<fs::path> files = request.uploads->files("rubric_files");
    if (files.empty()) {
        return "";
    }
    const fs::path brought = request.uploads->folder("rubric_files");
    const fs::path file = rubric_among(files);
    const Scheme scheme = rubric::load(file)->scheme;
    const fs::path kept = classes.folder() / ".rubrics" / fingerprint(scheme.id + scheme.version);
    for (const fs::path& each : files) {
        write_file(kept / each.lexically_relative(brought), read_file(each));
    }
    return kept / file.lexically_relative(brought);
}

}  // namespace grader::web
