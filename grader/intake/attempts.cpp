#include "grader/intake/attempts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/intake/files/names.hpp"

namespace grader::intake {
namespace {

void add_part(HandIn& whole, HandIn& part) {
    std::set<std::string> paths;
    for (const Item& item : part.items) {
        if (item.kind == Item::Kind::file) {
            paths.insert(item.path);
        }
    }
    std::erase_if(whole.items, [&](const Item& item) {
        const bool replaced = item.kind == Item::Kind::file && paths.contains(item.path);
        if (replaced) {
            whole.notes.push_back(item.path + " came twice; the later one counts.");
        }
        return replaced;
    });
    std::ranges::move(part.items, std::back_inserter(whole.items));
    append(whole.notes, part.notes);
    append(whole.sources, part.sources);
    whole.person.late = whole.person.late || part.person.late;
}

/// Whether the code loads the other file, opens it, or uses the class that it is named after.
bool brings_in(const Item& code, const Item& other) {
    if (code.kind != Item::Kind::file || !is_source_name(code.path) || code.path == other.path) {
        return false;
    }
    const std::string stem = without_extension(last_part(other.path));
    const bool is_class = lower(stem) != stem && !is_among(stem, {"Main", "Program"});
    const RE2 use(
        fmt::format(R"(\b(import|from|include|require|consult)\b.*\b{0}\b|["'/]{1}["']{2})",
                    RE2::QuoteMeta(stem), RE2::QuoteMeta(last_part(other.path)),
                    is_class ? R"(|\b)" + RE2::QuoteMeta(stem) + R"(\s*[.(])" : ""),
        RE2::Quiet);
    return partial_match(code.read(), use);
}

bool could_be_program(const Item& item) {
    return item.kind == Item::Kind::file &&
           (is_source_name(item.path) || is_archive_name(item.path) ||
            extension_of(item.path) == ".txt");
}

/// A student who forgot a file sends it alone, and then the last upload is only part of the work.
bool is_needed(const Item& earlier, const Items& kept) {
    const auto is_used = [&](const Item& item) {
        return std::ranges::any_of(kept, [&](const Item& code) { return brings_in(code, item); });
    };
    return is_used(earlier) || std::ranges::any_of(kept, [&](const Item& item) {
               return brings_in(earlier, item) && !is_used(item);
           });
}

/// `earlier` has the newest attempt first.
void take_needed(HandIn& whole, const std::vector<Items>& earlier) {
    constexpr std::size_t most_to_compare = 30;
    const auto take = [&](const Item& item) {
        if (item.kind != Item::Kind::file ||
            std::ranges::count(whole.items, item.path, &Item::path) > 0) {
            return false;
        }
        whole.items.push_back(item);
        whole.notes.push_back(item.path + " is from an earlier upload: the latest needs it.");
        return true;
    };
    Items rest;
    for (const Items& attempt : earlier) {
        // A report or a screenshot that was sent afterwards replaces no program.
        if (std::ranges::none_of(whole.items, could_be_program)) {
            std::ranges::for_each(attempt, take);
        } else {
            rest.insert(rest.end(), attempt.begin(), attempt.end());
        }
    }
    for (bool more = true; more && whole.items.size() + rest.size() <= most_to_compare;) {
        more = std::ranges::any_of(rest, [&](const Item& item) {
            return std::ranges::count(whole.items, item.path, &Item::path) == 0 &&
                   is_needed(item, whole.items) && take(item);
        });
    }
}

}  // namespace

HandIn join_parts(std::vector<HandIn> parts, Strings& dropped) {
    const HandIn& latest = *std::ranges::max_element(parts, {}, &HandIn::attempt);
    HandIn whole{.person = latest.person, .attempt = latest.attempt, .plain = latest.plain};
    std::map<std::int64_t, Items, std::greater<>> by_attempt;
    for (HandIn& part : parts) {
        if (part.attempt == whole.attempt || part.attempt == 0) {
            add_part(whole, part);
        } else {
            std::ranges::move(part.items, std::back_inserter(by_attempt[part.attempt]));
        }
    }
    if (by_attempt.empty()) {
        return whole;
    }
    std::vector<Items> earlier;
    std::set<std::string> held;
    for (auto& [attempt, items] : by_attempt) {
        for (const Item& item : items) {
            if (item.kind == Item::Kind::file) {
                held.insert(item.path);
            }
        }
        earlier.push_back(std::move(items));
    }
    whole.notes.push_back(
        fmt::format("The latest of {} attempts counts. The earlier held {}.", earlier.size() + 1,
                    held.empty() ? "no file" : some_of({held.begin(), held.end()})));
    take_needed(whole, earlier);
    for (const Item& item : whole.items) {
        held.erase(item.path);
    }
    dropped.insert(dropped.end(), held.begin(), held.end());
    return whole;
}

}  // namespace grader::intake
