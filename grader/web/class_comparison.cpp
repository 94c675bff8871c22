#include "grader/web/class_comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/intake/intake.hpp"
#include "grader/store/disguise.hpp"

namespace grader::web {
namespace {

constexpr const char* comparison_folder = ".similarity";
constexpr const char* comparison_file = ".similarity/settings.json";

std::string earlier_key(const std::string& id) {
    return "earlier-" + fingerprint(id).substr(0, 10);
}

void disguise_side(similarity::SideBySide& pair, const store::StudentSummary& student,
                   const std::shared_ptr<const store::Names>& names) {
    Strings paths;
    std::ranges::transform(pair.b.files, std::back_inserter(paths), &File::path);
    std::ranges::sort(paths);
    const store::Disguise disguise(student, paths, names);
    for (File& file : pair.b.files) {
        file = {disguise.path(file.path), disguise.text(file.content)};
    }
    for (similarity::Match& match : pair.matches) {
        match.b.file = disguise.path(match.b.file);
    }
}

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
    if (anonymous_) {
        Strings names = record.known_names();
        append(names, earlier_names_);
        hidden_ = std::make_shared<const store::Names>(names, record.scheme());
    }
}

void ClassComparison::add_earlier(const fs::path& path, const std::string& label) {
    const auto add = [&](const store::StudentSummary& student) {
        const std::string id = label + "/" + student.shown_id;
        const std::string name = student.shown_name.empty() ? student.shown_id : student.shown_name;
        names_[id] = anonymous_ ? earlier_key(id) : fmt::format("{} ({})", name, label);
        ids_[earlier_key(id)] = id;
        earlier_[id] = {student.id, student.name, student.other_ids};
        append(earlier_names_, {student.id, student.name});
        append(earlier_names_, student.other_ids);
    };
    if (store::Record::exists(path)) {
        std::ranges::for_each(store::Record(path).summaries(), add);
        return;
    }
    for (const intake::Entry& entry : intake::read_class({path}).entries) {
        const intake::Person& person = entry.person;
        add({person.id, person.name, person.other_ids, person.id, person.name});
    }
}

std::string ClassComparison::name_of(const std::string& id) const {
    const auto found = names_.find(id);
    return found == names_.end() ? id : found->second;
}

std::string ClassComparison::key_of(const std::string& id) const {
    return earlier_.contains(id) ? earlier_key(id) : id;
}

similarity::SideBySide ClassComparison::side_by_side(const std::string& a,
                                                     const std::string& b) const {
    const auto id_of = [&](const std::string& key) {
        return ids_.contains(key) ? ids_.at(key) : key;
    };
    if (hidden_ && earlier_.contains(id_of(a))) {
        throw InputError("the first of a pair must be a student of this class");
    }
    similarity::SideBySide pair = scores_.side_by_side(id_of(a), id_of(b));
    if (const auto earlier = earlier_.find(pair.b.id); hidden_ && earlier != earlier_.end()) {
        disguise_side(pair, earlier->second, hidden_);
    }
    pair.a.name = name_of(pair.a.id);
    pair.b.name = name_of(pair.b.id);
    return pair;
}

}  // namespace grader::web
