#include "grader/web/rubric_copy.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "grader/authoring/named_paths.hpp"
#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/intake/files/archive.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/rubric/load.hpp"
#include "grader/yaml/document.hpp"

namespace grader::web {
namespace {

std::string id_in(const yaml::Node& root) {
    const auto key = std::ranges::find(root.keys, "id", &yaml::Node::text);
    return key == root.keys.end() ? "" : root.items[key - root.keys.begin()].text;
}

std::set<fs::path> relative_paths_in(const yaml::Node& rubric) {
    std::set<fs::path> paths;
    for (const authoring::NamedPath& named : authoring::paths_named_in(rubric)) {
        fs::path path = fs::path(replace_all(named.node->text, "\\", "/")).lexically_normal();
        path = path.has_filename() ? path : path.parent_path();
        if (path.is_relative() && path.has_filename() && path != "." && path.filename() != "..") {
            paths.insert(path);
        }
    }
    return paths;
}

/// Deep enough in `whole` that a path such as ../reference stays inside it.
fs::path base_for(fs::path whole, const std::set<fs::path>& paths) {
    std::ptrdiff_t depth = 0;
    for (const fs::path& path : paths) {
        depth = std::max(depth, std::count(path.begin(), path.end(), ".."));
    }
    for (; depth > 0; --depth) {
        whole /= "rubric";
    }
    return whole;
}

}  // namespace

void unpack_rubric(Uploads& uploads) {
    const std::vector<fs::path> files = uploads.files("rubric_files");
    if (files.size() != 1 || !intake::is_archive_name(files.front().string())) {
        return;
    }
    try {
        intake::Allowance left = intake::student_allowance;
        for (const intake::Item& item : intake::unpack_in_memory(read_file(files.front()), left)) {
            if (item.kind == intake::Item::Kind::file) {
                write_file(uploads.add("rubric_files", item.path), item.read());
            }
        }
    } catch (const intake::BadArchive& error) {
        throw InputError(files.front().filename().string() + " " + error.what());
    }
    fs::remove(files.front());
}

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

void copy_files(const fs::path& from, const fs::path& to) {
    if (!fs::is_directory(from)) {
        write_file(to, read_file(from));
        return;
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
        if (entry.is_regular_file()) {
            write_file(to / entry.path().lexically_relative(from), read_file(entry.path()));
        }
    }
}

fs::path copy_with_named_files(const fs::path& file, const fs::path& folder) {
    std::set<fs::path> named = relative_paths_in(yaml::Document(file).root());
    std::erase_if(named, [&](const fs::path& path) {
        std::error_code ignored;
        return !fs::exists(file.parent_path() / path, ignored);
    });
    const fs::path base = base_for(folder, named);
    named.insert(file.filename());
    for (const fs::path& path : named) {
        copy_files(file.parent_path() / path, (base / path).lexically_normal());
    }
    return base / file.filename();
}

std::string copy_name(const Scheme& scheme) {
    return fingerprint(scheme.id + scheme.version);
}

fs::path copy_rubric(const Uploads& uploads, const fs::path& copies,
                     const std::map<std::string, fs::path>& earlier) {
    const fs::path brought = uploads.folder("rubric_files");
    const fs::path file = rubric_among(uploads.files("rubric_files"));
    const yaml::Document document(file);
    const std::string id = id_in(document.root());
    const auto lender = earlier.find(earlier.contains(id) ? id : "");
    std::set<fs::path> borrowed;
    if (lender != earlier.end()) {
        borrowed = relative_paths_in(document.root());
        std::erase_if(borrowed, [&](const fs::path& path) {
            std::error_code ignored;
            return fs::exists(file.parent_path() / path, ignored) ||
                   !fs::exists(lender->second.parent_path() / path, ignored);
        });
    }

    const fs::path whole = uploads.folder("whole rubric");
    const fs::path base = base_for(whole, borrowed);
    const fs::path staged = base / file.lexically_relative(brought);
    copy_files(brought, base);
    for (const fs::path& path : borrowed) {
        copy_files(lender->second.parent_path() / path,
                   (staged.parent_path() / path).lexically_normal());
    }

    fs::path copy;
    try {
        copy = copies / copy_name(rubric::load(staged)->scheme);
    } catch (const InputError& error) {
        const std::string faults = replace_all(error.what(), base.string() + "/", "");
        throw InputError(contains(faults, "there is no file")
                             ? faults + "\nDrop in the rubric's whole folder, with those files."
                             : faults);
    }
    copy_files(whole, copy);
    return copy / staged.lexically_relative(whole);
}

}  // namespace grader::web
