#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/encoding.hpp"
#include "grader/intake/layouts/layout.hpp"
#include "grader/intake/register.hpp"

namespace grader::intake {
namespace {

constexpr std::string_view gradescope_metadata = "submission_metadata.yml";

/// The keys are Ruby's symbols, such as `:name`.
YAML::Node symbol(const YAML::Node& map, const std::string& key) {
    if (map.IsMap()) {
        for (const std::string& spelling : {":" + key, key}) {
            if (const YAML::Node value = map[spelling]) {
                return value;
            }
        }
    }
    return {};
}

std::string symbol_text(const YAML::Node& map, const std::string& key) {
    const YAML::Node value = symbol(map, key);
    return value.IsScalar() ? value.Scalar() : "";
}

/// One for each member of the group.
std::vector<HandIn> gradescope_hand_ins(const TopEntry& entry, const YAML::Node& record) {
    std::vector<HandIn> hand_ins;
    for (const YAML::Node& submitter : symbol(record, "submitters")) {
        Strings ids{symbol_text(submitter, "sid"), symbol_text(submitter, "email")};
        std::erase_if(ids, [](const std::string& id) { return id.empty() || is_no_id(id); });
        const std::string id =
            !ids.empty() ? ids.front() : fmt::format("{}-{}", entry.name, hand_ins.size() + 1);
        std::erase(ids, id);
        const std::string name = symbol_text(submitter, "name");
        HandIn hand_in{.person = {id, name.empty() ? id : name, ids},
                       .items = entry.items,
                       .sources = {entry.name}};
        set_time(hand_in, symbol_text(record, "created_at"));
        hand_ins.push_back(std::move(hand_in));
    }
    return hand_ins;
}

/// Gradescope knows a student by email, and lets anything be typed as their student id.
void part_those_with_one_id(std::vector<HandIn>& hand_ins) {
    std::map<std::string, std::set<std::string>> holders;
    const auto own_mark = [](const Person& person) {
        return person.other_ids.empty() ? person.name : person.other_ids.front();
    };
    for (const HandIn& hand_in : hand_ins) {
        holders[hand_in.person.id].insert(own_mark(hand_in.person));
    }
    for (HandIn& hand_in : hand_ins) {
        if (Person& person = hand_in.person; holders[person.id].size() > 1) {
            person.id = own_mark(person);
            person.other_ids.clear();
        }
    }
}

std::map<std::string, YAML::Node> gradescope_records(const Item& metadata) {
    if (metadata.kind != Item::Kind::file) {
        throw Refusal(metadata.path, "this file " + metadata.refusal);
    }
    std::map<std::string, YAML::Node> records;
    for (const auto& record : YAML::Load(decode_text(metadata.read()))) {
        records.emplace(record.first.Scalar(), record.second);
    }
    return records;
}

}  // namespace

std::optional<Sorting> sort_gradescope(const TopEntries& entries) {
    const auto metadata = std::ranges::find(entries, gradescope_metadata, &TopEntry::name);
    if (metadata == entries.end() || metadata->folder) {
        return std::nullopt;
    }
    Sorting sorting{.layout = "Gradescope"};
    try {
        auto records = gradescope_records(metadata->items.front());
        for (const TopEntry& entry : entries) {
            const std::vector<HandIn> group = gradescope_hand_ins(entry, records[entry.name]);
            sorting.hand_ins.insert(sorting.hand_ins.end(), group.begin(), group.end());
            if (group.empty() && &entry != &*metadata) {
                sorting.add_plain(entry);
            }
        }
    } catch (const YAML::Exception& error) {
        throw Refusal(std::string(gradescope_metadata), std::max(error.mark.line, 0) + 1,
                      {.text = error.msg + "; export the submissions from Gradescope again"});
    }
    part_those_with_one_id(sorting.hand_ins);
    return sorting;
}

}  // namespace grader::intake
