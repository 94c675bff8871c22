#include "grader/intake/directory.hpp"

#include <algorithm>
#include <set>

#include "grader/base/unicode.hpp"
#include "grader/intake/name_words.hpp"

namespace grader::intake {
namespace {

/// Spreadsheets drop an id's leading zeros, and Brightspace puts `#` before it.
std::string loose_id(std::string_view id) {
    std::string key = fold_case(trim(id.substr(id.starts_with('#') ? 1 : 0)));
    if (!key.empty() && key.find_first_not_of("0123456789") == std::string::npos) {
        key.erase(0, std::min(key.find_first_not_of('0'), key.size() - 1));
    }
    return key;
}

std::string sorted_name(std::string_view name) {
    Strings words = name_words(name);
    std::ranges::sort(words);
    return join(words, " ");
}

std::string mailbox_of(const std::string& id) {
    return loose_id(id.substr(0, id.find('@')));
}

}  // namespace

Directory::Directory(const std::vector<Person>& people) {
    for (std::size_t at = 0; at < people.size(); ++at) {
        const Person& person = people[at];
        const auto add = [&](Fit fit, const std::string& text) {
            if (!text.empty()) {
                index_.emplace(Key{fit, text}, at);
            }
        };
        add(Fit::exact_id, person.id);
        add(Fit::loose_id, loose_id(person.id));
        add(Fit::mailbox, mailbox_of(person.id));
        for (const std::string& id : person.other_ids) {
            add(Fit::other_id, loose_id(id));
            add(Fit::mailbox, mailbox_of(id));
        }
        add(Fit::sorted_name, sorted_name(person.name));
        // Canvas writes "Ann van Dyk" as "vandykann".
        Strings words = name_words(person.name);
        for (std::size_t turn = 0; turn < std::min<std::size_t>(words.size(), 8); ++turn) {
            add(Fit::joined_name, join(words, ""));
            std::rotate(words.begin(), words.begin() + 1, words.end());
        }
    }
}

Positions Directory::look_up(std::initializer_list<Key> keys) const {
    for (const Key& key : keys) {
        std::set<std::size_t> found;
        for (auto [at, end] = index_.equal_range(key); at != end; ++at) {
            found.insert(at->second);
        }
        if (!found.empty()) {
            return {found.begin(), found.end()};
        }
    }
    return {};
}

Positions Directory::by_id(std::string_view id) const {
    const std::string loose = loose_id(id);
    return look_up({{Fit::exact_id, std::string(id)},
                    {Fit::loose_id, loose},
                    {Fit::other_id, loose},
                    {Fit::mailbox, loose}});
}

Positions Directory::by_name(std::string_view name) const {
    return look_up(
        {{Fit::sorted_name, sorted_name(name)}, {Fit::joined_name, join(name_words(name), "")}});
}

Positions Directory::by_id_or_name(std::string_view text) const {
    const Positions found = by_id(text);
    return found.empty() ? by_name(text) : found;
}

}  // namespace grader::intake
