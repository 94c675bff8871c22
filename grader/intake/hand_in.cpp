#include "grader/intake/hand_in.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/encoding.hpp"
#include "grader/base/hash.hpp"
#include "grader/intake/documents/documents.hpp"
#include "grader/intake/files/archive.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/intake/renaming.hpp"

namespace grader::intake {
namespace {

bool is_file(const Item& item) {
    return item.kind == Item::Kind::file;
}

/// Stands for work that could not be read. It is not text, so the student goes to review and is
/// neither `missing` nor marked as if their file were blank.
File unread_marker() {
    return {"unread", std::string(4, '\0')};
}

/// Cuts the parts of a path that no file system would take.
std::string with_short_parts(const std::string& path) {
    constexpr std::size_t longest = 240;
    Strings parts = split(path, '/');
    for (std::string& part : parts) {
        if (part.size() > longest) {
            part = fingerprint(part) + (is_source_name(part) ? extension_of(part) : "");
        }
    }
    return join(parts, "/");
}

/// A virtual environment may have any name, but always has this file beside the tool's own folders.
void mark_environments_as_clutter(Items& items) {
    static const RE2 own_folder("(?i)(bin|scripts|lib|lib64|include|share)/");
    std::set<std::string> environments;
    for (const Item& item : items) {
        if (last_part(item.path) == "pyvenv.cfg" && environments.size() < 20) {
            environments.insert(before_last_part(item.path));
        }
    }
    for (const std::string& environment : environments) {
        for (Item& item : items) {
            re2::StringPiece rest(item.path);
            rest.remove_prefix(item.path.starts_with(environment) ? environment.size()
                                                                  : rest.size());
            if (std::string folder;
                !environment.empty() && RE2::Consume(&rest, own_folder, &folder)) {
                item = {.path = environment + folder, .kind = Item::Kind::clutter};
            }
        }
    }
}

class Assembly {
public:
    explicit Assembly(const HandIn& hand_in) : notes_(hand_in.notes) {
        Items items = hand_in.items;
        restore_names(items, notes_);
        take(std::move(items), 0);
    }

    Submission finish(const Person& person) {
        drop_build_products();
        if (!clutter_.empty()) {
            notes_.push_back("Left out as clutter: " + some_of({clutter_.begin(), clutter_.end()}) +
                             ".");
        }
        for (const auto& [reason, paths] : refused_) {
            notes_.push_back(fmt::format("Not read: {} ({} {}).", some_of(paths),
                                         paths.size() > 1 ? "each" : "it", reason));
        }
        Submission submission{.id = person.id, .name = person.name, .notes = notes_};
        if (too_much_code_ || (files_.empty() && !refused_.empty())) {
            submission.files = {unread_marker()};
            return submission;
        }
        for (auto& [path, content] : files_) {
            submission.files.push_back({path, std::move(content)});
        }
        return submission;
    }

private:
    void take(Items items, int depth) {
        mark_environments_as_clutter(items);
        // If there is too much, it is the code that must fit.
        std::ranges::stable_sort(items, {}, [](const Item& item) {
            return is_source_name(item.path) ? 0 : is_archive_name(item.path) ? 1 : 2;
        });
        const bool alone = std::ranges::count_if(items, is_file) == 1;
        for (const Item& item : items) {
            if (item.kind == Item::Kind::clutter) {
                clutter_.insert(item.path);
            } else if (item.kind == Item::Kind::refused) {
                refused_[item.refusal].push_back(item.path);
            } else if (is_file(item) && (depth > 0 || afford(item))) {
                take_file({item.path, item.read()}, depth, alone);
            }
        }
    }

    bool afford(const Item& item) {
        if (left_.files > 0 && item.size <= left_.bytes) {
            left_ = {left_.bytes - item.size, left_.files - 1};
            return true;
        }
        too_much_code_ = too_much_code_ || is_source_name(item.path);
        refused_[fmt::format("is past the limit of {} files or {} MB a student",
                             student_allowance.files, student_allowance.bytes / megabyte)]
            .push_back(item.path);
        return false;
    }

    void take_file(File file, int depth, bool alone) {
        const std::string extension = extension_of(file.path);
        if (is_archive_name(file.path) ||
            (extension.empty() && file.content.starts_with("PK\3\4"))) {
            take_archive(std::move(file), depth, alone);
            return;
        }
        if (!is_binary_name(file.path) && !detect_encoding(file.content).empty()) {
            file.content = decode_text(file.content);
        }
        if (extension == ".ipynb") {
            take_notebook(file);
        } else {
            place(std::move(file));
        }
    }

    void take_notebook(const File& file) {
        if (std::optional<File> code = notebook_code(file)) {
            code->content = decode_text(code->content);
            notes_.push_back(
                fmt::format("The code cells of {} were read as {}.", file.path, code->path));
            place(std::move(*code));
        } else {
            refused_["is a notebook that is damaged or has no code cells"].push_back(file.path);
        }
    }

    void take_archive(File file, int depth, bool alone) {
        Items inner;
        try {
            if (depth == deepest_archive) {
                throw BadArchive(
                    fmt::format("is past the limit of {} archives within archives", depth));
            }
            inner = unpack_in_memory(file.content, left_);
            if (std::ranges::all_of(inner, [](const Item& item) {
                    return item.kind == Item::Kind::folder || item.kind == Item::Kind::clutter;
                })) {
                throw BadArchive("holds no work");
            }
        } catch (const BadArchive& failure) {
            notes_.push_back(
                fmt::format("{} could not be unpacked: it {}.", file.path, failure.what()));
            // Its bytes may be blank or look like text, and must not be marked as a program.
            const bool opaque = detect_encoding(file.content).empty();
            place({file.path, opaque ? std::move(file.content) : unread_marker().content});
            return;
        }
        notes_.push_back(fmt::format("Unpacked {}.", file.path));
        const std::string folder =
            alone ? before_last_part(file.path) : folder_named_after(file.path);
        for (Item& item : inner) {
            item.path = folder + item.path;
        }
        if (std::ranges::any_of(inner, &Item::escaped)) {
            notes_.push_back(
                fmt::format("Paths that led out of {} were kept inside it.", file.path));
        }
        take(std::move(inner), depth + 1);
    }

    static std::string folder_named_after(const std::string& archive) {
        const std::string stem = without_extension(archive);
        return (stem.ends_with('.') ? archive : stem) + "/";
    }

    /// Whether the path is a file's or a folder's already, or leads through a file.
    bool is_taken(const std::string& path) const {
        const auto below = files_.lower_bound(path + "/");
        bool taken = files_.contains(path) ||
                     (below != files_.end() && below->first.starts_with(path + "/"));
        for (auto at = path.find('/'); at != std::string::npos; at = path.find('/', at + 1)) {
            taken = taken || files_.contains(path.substr(0, at));
        }
        return taken;
    }

    void place(File file) {
        std::string path = with_short_parts(file.path);
        if (const auto twin = files_.find(path);
            twin != files_.end() && twin->second == file.content) {
            return;
        }
        while (is_taken(path)) {
            path = fmt::format("copy {}/{}", ++copies_, with_short_parts(file.path));
        }
        if (path != file.path) {
            notes_.push_back(fmt::format("{} was kept as {}.", file.path, path));
        }
        files_.emplace(std::move(path), std::move(file.content));
    }

    void drop_build_products() {
        if (std::ranges::any_of(files_,
                                [](const auto& file) { return is_source_name(file.first); })) {
            for (auto file = files_.begin(); file != files_.end();) {
                if (is_build_product(file->first)) {
                    clutter_.insert(file->first);
                    file = files_.erase(file);
                } else {
                    ++file;
                }
            }
        }
    }

    Strings notes_;
    std::map<std::string, std::string> files_;
    std::set<std::string> clutter_;
    std::map<std::string, Strings> refused_;  ///< Paths, by reason.
    Allowance left_ = student_allowance;
    bool too_much_code_ = false;
    int copies_ = 0;
};

}  // namespace

Submission assemble(const HandIn& hand_in) {
    return Assembly(hand_in).finish(hand_in.person);
}

}  // namespace grader::intake
