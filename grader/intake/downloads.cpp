#include "grader/intake/downloads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grader/base/unicode.hpp"
#include "grader/intake/enrol.hpp"
#include "grader/intake/files/archive.hpp"
#include "grader/intake/files/names.hpp"

namespace grader::intake {
namespace {

/// `zip -r class.zip ../class` gives every path a `..`. A few among ordinary ones are no student's.
Strings drop_escaped(Items& items) {
    Strings paths;
    if (!std::ranges::all_of(items, &Item::escaped)) {
        for (const Item& item : items) {
            if (item.escaped) {
                paths.push_back(item.path);
            }
        }
        std::erase_if(items, [](const Item& item) { return item.escaped; });
    }
    return paths;
}

Download download_of(const std::string& name, Items items, bool archive) {
    const Strings escaped = drop_escaped(items);
    Download download{sort_entries(top_entries(items), archive), name};
    if (!escaped.empty()) {
        download.warnings.push_back(
            {Warning::Kind::left_out, "Left out, as their paths lead out of the archive", escaped});
    }
    return download;
}

std::size_t count_named(const Download& download, const Directory& directory) {
    return static_cast<std::size_t>(std::ranges::count_if(
        download.hand_ins,
        [&](const HandIn& hand_in) { return !named_by(hand_in.person.id, directory).empty(); }));
}

/// What a folder or an archive holds, sorted as a download of its own.
std::optional<Download> opened(const HandIn& hand_in) {
    const std::string& name = hand_in.sources.front();
    if (hand_in.items.size() != 1 || hand_in.items.front().path != name) {
        return download_of(name, hand_in.items, false);
    }
    if (const Item& file = hand_in.items.front();
        file.kind == Item::Kind::file && is_archive_name(name)) {
        try {
            Allowance left = student_allowance;
            return download_of(name, unpack_in_memory(file.read(), left), true);
        } catch (const std::runtime_error&) {
            return std::nullopt;  // The student's notes will say what is wrong with it.
        }
    }
    return std::nullopt;
}

bool is_of_several(const Download& inner, const Directory& directory, bool ask) {
    const std::size_t named = count_named(inner, directory);
    std::set<std::string> students;
    for (const HandIn& hand_in : inner.hand_ins) {
        if (!hand_in.plain) {
            students.insert(hand_in.person.id);
        }
    }
    const bool one_will_do = ask || names_nobody(without_extension(inner.name));
    return students.size() > 1 || (students.size() == 1 && (named > 0 || one_will_do)) ||
           (named * 2 > inner.hand_ins.size() && (named > 1 || one_will_do));
}

/// Moves the downloads that lie inside `outer` to the end of `all`.
void lift_inner(Download& outer, Downloads& all, const Directory& directory, bool ask) {
    // Many entries that match nobody are a class without a list, whose archives can wait.
    constexpr std::ptrdiff_t most_to_open = 12;
    const auto is_stranger = [&](const HandIn& hand_in) {
        return hand_in.plain && named_by(hand_in.person.id, directory).empty();
    };
    if (std::ranges::count_if(outer.hand_ins, is_stranger) > most_to_open) {
        return;
    }
    std::erase_if(outer.hand_ins, [&](const HandIn& hand_in) {
        std::optional<Download> inner = is_stranger(hand_in) ? opened(hand_in) : std::nullopt;
        if (!inner || !is_of_several(*inner, directory, ask)) {
            return false;
        }
        all.push_back(std::move(*inner));
        return true;
    });
}

/// Makes one hand-in of a path such as `Ann Lee/` or `late.zip`, whose entries are a program's.
void join_if_one_student(Download& download, const Directory& directory, bool ask) {
    if (download.lone_file || download.layout != "plain" || count_named(download, directory) > 0) {
        return;
    }
    const std::string id =
        is_archive_name(download.name) ? without_extension(download.name) : download.name;
    const bool nameless = std::ranges::all_of(
        download.hand_ins, [](const HandIn& hand_in) { return names_nobody(hand_in.person.id); });
    if (download.hand_ins.empty() || (named_by(id, directory).empty() && !(nameless && ask))) {
        return;
    }
    HandIn whole{.person = {id, id}, .sources = {download.name}, .plain = true};
    for (HandIn& part : download.hand_ins) {
        for (Item& item : part.items) {
            const std::string& entry = part.sources.front();
            item.path = item.path == entry ? entry : entry + "/" + item.path;
            whole.items.push_back(std::move(item));
        }
    }
    download.hand_ins = {std::move(whole)};
}

}  // namespace

bool is_folder_to_read(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) {
        throw Refusal(path, error.message() + "; check the path");
    }
    if (!fs::is_directory(status) && !fs::is_regular_file(status)) {
        throw Refusal(path, "this is neither a file nor a folder");
    }
    return fs::is_directory(status);
}

Items items_at(const fs::path& path, bool archive, const std::vector<fs::path>& skip) {
    if (is_folder_to_read(path)) {
        return list_folder(path, skip);
    }
    if (!archive) {
        Item item = item_on_disk(valid_utf8(path.filename().string()), fs::absolute(path));
        screen(item);
        return {item};
    }
    try {
        return unpack_class(path);
    } catch (const BadArchive& failure) {
        throw Refusal(
            path, fmt::format("this file {}. Download it again, or unpack it and give the folder",
                              failure.what()));
    }
}

Download read_download(const fs::path& path, const std::vector<fs::path>& skip) {
    const bool folder = is_folder_to_read(path);
    const std::string name = valid_utf8((folder ? fs::canonical(path) : path).filename().string());
    const bool document = extension_of(name) == ".txt" || is_binary_name(name);
    const bool archive = !folder && (is_archive_name(name) || !(is_source_name(name) || document));
    Download download = download_of(name, items_at(path, archive, skip), archive);
    download.lone_file = !folder && !archive;
    if (download.hand_ins.empty()) {
        throw Refusal(
            path,
            "there is no work here; give a folder or an archive with an entry for each student");
    }
    return download;
}

Downloads at_right_depth(Downloads downloads, const std::vector<Person>& people, bool ask) {
    const Directory directory(people);
    Downloads all;
    for (Download& download : downloads) {
        Downloads inner;
        lift_inner(download, inner, directory, ask);
        if (inner.empty()) {
            join_if_one_student(download, directory, ask);
        }
        all.push_back(std::move(download));
        std::ranges::move(inner, std::back_inserter(all));
    }
    return all;
}

}  // namespace grader::intake
