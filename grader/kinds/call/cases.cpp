#include "grader/kinds/call/cases.hpp"

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/kinds/call/values.hpp"

namespace grader::check {
namespace {

const Strings setting_keys{"where", "globals", "within"};

struct CallSettings {
    NamedValues where;
    NamedValues globals;
    std::optional<Tolerance> within;

    void add(const yaml::Value& map) {
        for (const yaml::Value& entry : map.at("where").entries()) {
            where[entry.name()] = read_values(entry, where);
        }
        for (const yaml::Value& entry : map.at("globals").entries()) {
            globals[entry.name()] = read_values(entry, where);
        }
        if (const yaml::Value tolerance = map.at("within")) {
            within = Tolerance::read(tolerance);
        }
    }
};

Row::Wants wanted_by(const yaml::Value& value) {
    static const std::map<std::string, Row::Wants> words{{"reference", Row::Wants::reference},
                                                         {"truthy", Row::Wants::truthy},
                                                         {"falsy", Row::Wants::falsy},
                                                         {"boolean", Row::Wants::boolean},
                                                         {"mixed", Row::Wants::mixed}};
    const auto word =
        value.is_text() && !value.is_quoted() ? words.find(value.text()) : words.end();
    return word == words.end() ? Row::Wants::value : word->second;
}

std::vector<Case> cases_of(const std::string& arguments, const CallSettings& settings) {
    std::vector<Values> sets(1);
    for (Values& list : parse_arguments(arguments, settings.where)) {
        sets.front().push_back({languages::Value::Kind::list, "", std::move(list)});
    }
    for (const auto& [name, values] : settings.globals) {
        sets.push_back(values);
    }
    std::vector<Case> cases;
    for (const Values& chosen : combinations(sets)) {
        cases.push_back({chosen.front().items, {chosen.begin() + 1, chosen.end()}});
    }
    std::ranges::stable_sort(cases, {}, [](const Case& one) { return size_of(one); });
    return cases;
}

/// Reads what a row's calls should do, and gives the part that says what they should return.
yaml::Value read_effects(Row& row, const yaml::Value& entry, const CallSettings& settings) {
    if (entry.is_text() && !entry.is_quoted() && is_among(entry.text(), {"raises", "throws"})) {
        row.effects.raises.emplace();
        return {entry.document(), nullptr, entry.name()};
    }
    if (!entry.is_map()) {
        return entry;
    }
    yaml::Fields fields(entry);
    row.effects = Effects::read(fields);
    if (const yaml::Value leaves = fields.optional("leaves")) {
        row.leaves = read_values(leaves, settings.where);
    }
    return fields.optional("returns");
}

Row read_row(const yaml::Value& entry, const CallSettings& settings, bool has_effects) {
    static const RE2 call(R"((?s)([\pL\w]+)\s*(\(.*))");
    constexpr std::size_t most_watched = 50;
    Row row{.written = entry.name()};
    const yaml::Value result = has_effects ? read_effects(row, entry, settings) : entry;
    row.wants = result || !has_effects ? wanted_by(result) : Row::Wants::anything;
    std::string arguments;
    if (!full_match(entry.name(), call, &row.function, &arguments)) {
        entry.fault("`" + entry.name() +
                    "` is neither a call, such as `add(2, 3): 5`, nor one of: does, " +
                    join(setting_keys, ", "));
        return row;
    }
    try {
        row.cases = cases_of(arguments, settings);
    } catch (const InputError& error) {
        entry.fault(error.what());
    }
    if (row.is_watched() && (row.cases.size() > most_watched || row.wants == Row::Wants::mixed)) {
        entry.fault("each of these calls needs a run of its own; have at most " +
                    std::to_string(most_watched) + ", and no `mixed`");
    } else if (!row.leaves.empty() && !row.cases.empty() && row.cases.front().arguments.empty()) {
        entry.fault("`leaves` is about an argument, and this call has none");
    }
    if (row.wants == Row::Wants::value) {
        row.values = read_values(result, settings.where);
    } else if (row.wants == Row::Wants::mixed && row.cases.size() == 1) {
        entry.fault("one call cannot give `mixed` answers; use a range such as `0..3`");
    }
    return row;
}

}  // namespace

Signature Row::signature() const {
    const Values& arguments = cases.front().arguments;
    const auto lists = std::ranges::count_if(arguments, &languages::Value::is_sequence);
    return {function, arguments.size(), static_cast<std::size_t>(lists)};
}

double size_of(const Case& one) {
    double size = 0;
    for (const Values* values : {&one.arguments, &one.globals}) {
        for (const languages::Value& value : *values) {
            size += size_of(value);
        }
    }
    return size;
}

std::string key_of(const Case& one) {
    return languages::to_wire({languages::Value::Kind::list, "", one.arguments}) +
           languages::to_wire({languages::Value::Kind::list, "", one.globals});
}

Calls read_calls(const yaml::Value& map, const Context& context) {
    const auto* shared = context.part<CallSettings>();
    CallSettings settings = shared == nullptr ? CallSettings{} : *shared;
    settings.add(map);
    Calls table{.within = settings.within};
    for (const auto& [name, values] : settings.globals) {
        table.globals.push_back(name);
    }
    for (const yaml::Value& entry : map.entries()) {
        // Anywhere else, `raises` is a string and `{prints: 1}` a dictionary.
        if (entry.name() == "does") {
            for (const yaml::Value& line : entry.entries()) {
                table.rows.push_back(read_row(line, settings, true));
            }
        } else if (std::ranges::count(setting_keys, entry.name()) == 0) {
            table.rows.push_back(read_row(entry, settings, false));
        }
    }
    if (table.rows.empty()) {
        map.fault("`call` needs a line such as `add(2, 3): 5` under it");
    }
    return table;
}

void read_call_settings(const yaml::Value& value, Context& context) {
    yaml::Fields fields(value);
    for (const std::string& key : setting_keys) {
        fields.optional(key);
    }
    auto settings = std::make_shared<CallSettings>();
    settings->add(value);
    context.keep<CallSettings>(std::move(settings));
}

}  // namespace grader::check
