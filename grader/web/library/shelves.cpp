#include "grader/web/library/shelves.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>

#include "grader/authoring/draft.hpp"
#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/rubric/load.hpp"
#include "grader/web/rubric_choice.hpp"
#include "grader/web/rubric_copy.hpp"

namespace grader::web {
namespace {

using Index = std::map<std::string, std::vector<Version>>;

std::mutex& library_mutex() {
    static std::mutex mutex;
    return mutex;
}

fs::path index_file(const Classes& classes) {
    return copies_in(classes) / "library.json";
}

/// Nothing if there is none, or it is damaged: the copies then say what they can.
std::optional<Index> read_index(const Classes& classes) {
    if (std::error_code ignored; !fs::exists(index_file(classes), ignored)) {
        return std::nullopt;
    }
    Index index;
    try {
        for (const auto& one : nlohmann::json::parse(read_file(index_file(classes)))) {
            const fs::path file = copies_in(classes) / one.at("file").get<std::string>();
            index[one.at("id")].push_back({file, one.at("name"), one.at("title"), one.at("total"),
                                           one.at("time"), one.at("note"), one.at("root")});
        }
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
    return index;
}

void write_index(const Classes& classes, const Index& index) {
    nlohmann::json all = nlohmann::json::array();
    for (const auto& [id, versions] : index) {
        for (const Version& one : versions) {
            all.push_back({{"id", id},
                           {"file", one.file.lexically_relative(copies_in(classes)).string()},
                           {"name", one.name},
                           {"title", one.title},
                           {"total", one.total},
                           {"time", one.time},
                           {"note", one.note},
                           {"root", one.root}});
        }
    }
    write_file(index_file(classes),
               all.dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
}

Version described(const fs::path& file, const Scheme& scheme, const std::string& note) {
    const std::string name = copy_name(scheme);
    return {file, name, scheme.title, scheme.total, std::time(nullptr), note, name};
}

/// Copies that are on no shelf, oldest first, each with its rubric's id.
class Strays {
public:
    void add(const fs::path& file, const Scheme& scheme, const std::string& note) {
        std::error_code absent;
        const fs::file_time_type written = fs::last_write_time(file, absent);
        if (!absent && std::ranges::none_of(
                           all, [&](const auto& one) { return one.second.second.file == file; })) {
            Version version = described(file, scheme, note);
            version.time = std::chrono::system_clock::to_time_t(
                std::chrono::time_point_cast<std::chrono::system_clock::duration>(
                    std::chrono::file_clock::to_sys(written)));
            all.insert({written, {scheme.id, version}});
        }
    }

    /// Desks with no library left earlier versions among their copies. A later one than any in use
    /// was only looked at.
    void add_earlier(const fs::path& folder) {
        try {
            const fs::path file = rubric_among({fs::recursive_directory_iterator(folder), {}});
            const Scheme scheme = rubric::load(file)->scheme;
            if (std::any_of(all.upper_bound(fs::last_write_time(file)), all.end(),
                            [&](const auto& one) { return one.second.first == scheme.id; })) {
                add(file, scheme, "Dropped in");
            }
        } catch (const std::runtime_error&) {
            return;  // It is no rubric that could be brought back.
        }
    }

    std::multimap<fs::file_time_type, std::pair<std::string, Version>> all;
};

Index whole_index(Classes& classes) {
    const std::optional<Index> stored = read_index(classes);
    Index index = stored.value_or(Index());
    Strays strays;
    for (const std::string& name : classes.names()) {
        try {
            const auto room = classes.open(name);
            const Scheme scheme = room->record().scheme();
            const fs::path file = room->record().rubric_path();
            if (is_copy(classes, file) &&
                std::ranges::count(index[scheme.id], file, &Version::file) == 0) {
                strays.add(file, scheme, "Came with the class " + name);
            }
        } catch (const InputError&) {
            continue;  // The list of classes says what is wrong with it.
        }
    }
    if (!stored && !strays.all.empty()) {
        for (const fs::directory_entry& entry : fs::directory_iterator(copies_in(classes))) {
            strays.add_earlier(entry.path());
        }
    }
    for (const auto& [written, stray] : strays.all) {
        index[stray.first].push_back(stray.second);
    }
    std::erase_if(index, [](const auto& shelf) { return shelf.second.empty(); });
    try {
        if (!strays.all.empty() || (!stored && fs::exists(copies_in(classes)))) {
            write_index(classes, index);
        }
    } catch (const InputError&) {
        return index;  // On a full disk, the desk must still open.
    }
    return index;
}

}  // namespace

std::string Shelf::url() const {
    return "/rubrics/" + fingerprint(id).substr(0, 12);
}

std::optional<std::size_t> Shelf::number_for(const store::Record& record) const {
    const std::string name = copy_name(record.scheme());
    for (std::size_t number = versions.size(); number > 0; --number) {
        if (versions[number - 1].name == name) {
            return number;
        }
    }
    return std::nullopt;
}

std::vector<Shelf> shelves(Classes& classes) {
    const std::scoped_lock lock(library_mutex());
    std::vector<Shelf> all;
    for (auto& [id, versions] : whole_index(classes)) {
        all.push_back({id, std::move(versions)});
    }
    std::ranges::stable_sort(all, std::greater(),
                             [](const Shelf& shelf) { return shelf.versions.back().time; });
    return all;
}

std::optional<Shelf> shelf_of(Classes& classes, const std::string& id) {
    const std::vector<Shelf> all = shelves(classes);
    const auto found = std::ranges::find(all, id, &Shelf::id);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

Version version_of(const Classes& classes, const fs::path& file, const std::string& note,
                   const Scheme* loaded) {
    const Scheme scheme = loaded != nullptr ? *loaded : rubric::load(file)->scheme;
    return described(is_copy(classes, file)
                         ? file
                         : copy_with_named_files(file, copies_in(classes) / copy_name(scheme)),
                     scheme, note);
}

Version rewritten(const Classes& classes, const Version& version, const std::string& text,
                  const std::string& note) {
    const std::scoped_lock lock(library_mutex());
    Scheme scheme;
    try {
        scheme = authoring::load_instead(version.file, text)->scheme;
    } catch (const InputError& error) {
        throw InputError(replace_all(error.what(), version.file.parent_path().string() + "/", ""));
    }
    if (copy_name(scheme) == version.name) {
        return version;
    }
    const fs::path file =
        copy_with_named_files(version.file, copies_in(classes) / copy_name(scheme));
    write_file(file, text);
    return described(file, scheme, note);
}

void change_shelf(Classes& classes, const std::string& id,
                  const std::function<void(std::vector<Version>&)>& change) {
    const std::scoped_lock lock(library_mutex());
    Index index = whole_index(classes);
    change(index[id]);
    write_index(classes, index);
}

Shelf shelve(Classes& classes, const fs::path& file, const std::string& note,
             const Scheme* loaded) {
    const Scheme scheme = loaded != nullptr ? *loaded : rubric::load(file)->scheme;
    Shelf shelf{scheme.id};
    Version version = version_of(classes, file, note, &scheme);
    change_shelf(classes, shelf.id, [&](std::vector<Version>& versions) {
        if (const auto same = std::ranges::find(versions, version.name, &Version::name);
            same != versions.end()) {
            version.root = same->root;
        }
        if (versions.empty() || versions.back().name != version.name) {
            versions.push_back(version);
        } else {
            versions.back().file = version.file;  // Its comments may be newer.
        }
        shelf.versions = versions;
    });
    return shelf;
}

}  // namespace grader::web
