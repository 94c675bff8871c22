#include "grader/intake/renaming.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "grader/intake/files/names.hpp"

namespace grader::intake {
namespace {

/// A number is the student's own if their code uses the name, as in `open("level-1.txt")`.
bool is_named_in_code(const Item& item, const Items& items) {
    return std::ranges::any_of(items, [&](const Item& other) {
        return &other != &item && other.kind == Item::Kind::file && is_source_name(other.path) &&
               contains(other.read(), item.path);
    });
}

}  // namespace

void restore_names(Items& items, Strings& notes) {
    std::map<std::string, std::vector<Item*>> families;
    for (Item& item : items) {
        const bool numbered = !item.unnumbered_path.empty() && !is_named_in_code(item, items);
        families[numbered ? item.unnumbered_path : item.path].push_back(&item);
    }
    for (const auto& family : families) {
        const std::string& name = family.first;
        const std::vector<Item*>& uploads = family.second;
        const auto plain = std::ranges::count(uploads, name, &Item::path);
        // `part-1.py` beside `part-2.py`, with no `part.py`, are two files and not two uploads.
        if (std::cmp_equal(plain, uploads.size()) || (plain == 0 && uploads.size() > 1)) {
            continue;
        }
        Item& latest = *uploads.back();
        for (Item* upload : uploads) {
            if (upload != &latest) {
                notes.push_back(fmt::format("{} was left out: {} is a later upload of it.",
                                            upload->path, latest.path));
                upload->path.clear();
            }
        }
        if (latest.path != name) {
            notes.push_back(fmt::format("{} was read as {}: the platform numbers a second upload.",
                                        latest.path, name));
            latest.path = name;
        }
    }
    std::erase_if(items, [](const Item& item) { return item.path.empty(); });
}

}  // namespace grader::intake
