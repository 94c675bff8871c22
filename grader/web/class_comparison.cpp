#include "grader/web/class_comparison.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/intake/intake.hpp"

namespace grader::web {
namespace {

constexpr const char* comparison_folder = ".similarity";
constexpr const char* comparison_file = ".similarity/settings.json";

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ComparisonSettings, min_score, starter, earlier,
                                                classes)

ComparisonSettings read_comparison_settings(const fs::path& results) {
    const fs::path file = results / comparison_file;
    const auto json =
        nlohmann::json::parse(fs::exists(file) ? read_file(file) : "", nullptr, false);
    return json.is_object() ? json.get<ComparisonSettings>() : ComparisonSettings();
}

void write_comparison_settings(const fs::path& results, const ComparisonSettings& settings) {
    write_file(results / comparison_file, nlohmann::json(settings).dump(2));
    Strings wanted;
    for (const Strings& files : {settings.starter, settings.earlier}) {
        for (const std::string& file : files) {
            wanted.push_back(fs::path(file).parent_path().filename());
        }
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(results / comparison_folder)) {
        if (entry.is_directory() && !is_among(entry.path().filename().string(), wanted)) {
            fs::remove_all(entry.path());
        }
    }
}

std::string keep_for_comparison(const fs::path& results, const fs::path& file) {
    const Files one{{file.filename(), read_file(file)}};
    const fs::path kept = fs::path(comparison_folder) / fingerprint(one) / file.filename();
    write_file(results / kept, one.front().content);
    return kept;
}

ClassComparison::ClassComparison(const store::Record& record, const similarity::Options& options)
    : anonymous_(record.rules().anonymous), scores_(record.folder(), options) {
    for (const store::StudentSummary& student : record.summaries()) {
        names_[student.shown_id] = student.shown_name;
    }
    // The comparison labels a class by its file's name, and numbers any second one of that name.
    std::map<std::string, int> uses;
    for (const fs::path& path : options.earlier) {
        const std::string name = path.filename();
        const int use = ++uses[name];
        add_earlier(path, use == 1 ? name : fmt::format("{}-{}", name, use));
    }
}

void ClassComparison::add_earlier(const fs::path& path, const std::string& label) {
    const auto add = [&](const std::string& own_id, const std::string& name) {
        const std::string id = label + "/" + own_id;
        const std::string key = "earlier-" + fingerprint(id).substr(0, 10);
        names_[id] = fmt::format("{} ({})", anonymous_ ? key : name.empty() ? own_id : name, label);
        ids_[key] = id;
    };
    if (store::Record::exists(path)) {
        for (const store::StudentSummary& student : store::Record(path).summaries()) {
            add(student.shown_id, student.shown_name);
        }
        return;
    }
    for (const intake::Entry& entry : intake::read_class({path}).entries) {
        add(entry.person.id, entry.person.name);
    }
}

std::string ClassComparison::name_of(const std::string& id) const {
    const auto found = names_.find(id);
    return found == names_.end() ? id : found->second;
}

std::string ClassComparison::key_of(const std::string& id) const {
    const std::string key = "earlier-" + fingerprint(id).substr(0, 10);
    return ids_.contains(key) ? key : id;
}

similarity::SideBySide ClassComparison::side_by_side(const std::string& a,
                                                     const std::string& b) const {
    const auto id_of = [&](const std::string& key) {
        return ids_.contains(key) ? ids_.at(key) : key;
    };
    similarity::SideBySide pair = scores_.side_by_side(id_of(a), id_of(b));
    pair.a.name = name_of(pair.a.id);
    pair.b.name = name_of(pair.b.id);
    return pair;
}

}  // namespace grader::web
