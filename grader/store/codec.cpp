#include "grader/store/codec.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/base/error.hpp"

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
    static void to_json(json& to, const std::optional<T>& value) {
        to = value ? json(*value) : json();
    }
    static void from_json(const json& from, std::optional<T>& value) {
        if (!from.is_null()) {
            from.get_to(value.emplace(T{}));
        }
    }
};

#define GRADER_STORED NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT

namespace grader {
GRADER_STORED(Scheme::Criterion, id, title, marks, hint, hidden)
GRADER_STORED(Scheme::Section, id, title, criteria)
GRADER_STORED(Scheme::Advice, below, text)
GRADER_STORED(Scheme, id, title, total, version, sections, advice)
GRADER_STORED(Utterance, typed, text)
GRADER_STORED(SourceLine, file, number, text)
GRADER_STORED(Repair, line, hint, before, after, is_for_student)
NLOHMANN_JSON_SERIALIZE_ENUM(Unsure, {{Unsure::unclear, "unclear"},
                                      {Unsure::lack, "lack"},
                                      {Unsure::question, "question"},
                                      {Unsure::second_look, "second look"},
                                      {Unsure::decided, "decided"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Unknown::Kind, {{Unknown::Kind::wording, "wording"},
                                             {Unknown::Kind::fact, "fact"},
                                             {Unknown::Kind::label, "label"},
                                             {Unknown::Kind::prompt, "prompt"},
                                             {Unknown::Kind::type, "type"},
                                             {Unknown::Kind::member, "member"}})
GRADER_STORED(Unknown, kind, words, meant)
NLOHMANN_JSON_SERIALIZE_ENUM(Fault::Kind, {{Fault::Kind::unmet, "unmet"},
                                           {Fault::Kind::wrong, "wrong"},
                                           {Fault::Kind::absent, "absent"},
                                           {Fault::Kind::build, "build"},
                                           {Fault::Kind::crash, "crash"},
                                           {Fault::Kind::limit, "limit"},
                                           {Fault::Kind::slip, "slip"}})
GRADER_STORED(Fault, kind, name, line, forgivable, origins, is_obstacle, once, example, lesson)
}  // namespace grader

namespace grader::store {
GRADER_STORED(Amount, value, percent)
GRADER_STORED(LatePenalty, amount, period, most)
GRADER_STORED(Band, name, from)
GRADER_STORED(Extension, until, extra)
GRADER_STORED(ClassRules, deadline, late_penalty, extensions, times, bands, anonymous,
              typed_extensions, typed_times)
GRADER_STORED(Coverage, shares, unfinished)
}  // namespace grader::store

namespace grader::store::codec {
namespace {

using Json = nlohmann::json;

// Only parts of these two are JSON. Each names its keys once, for writing and for reading.

void entry_fields(auto& it, auto field) {
    field("error", it.result.error);
    field("language", it.result.language);
    field("main_file", it.result.main_file);
    field("other_main_files", it.result.other_main_files);
    field("notes", it.result.notes);
    field("isolation", it.result.isolation);
    field("pictures", it.result.pictures);
    field("model_pictures", it.result.model_pictures);
    field("asked_main", it.asked_main);
    field("intake_notes", it.intake_notes);
    field("other_ids", it.other_ids);
    field("handed_in", it.handed_in);
    field("said_late", it.said_late);
    field("origin", it.succession.origin);
    field("replaced", it.succession.replaced);
}

void criterion_fields(auto& it, auto field) {
    field("conversation", it.evidence.conversation);
    field("expected", it.evidence.expected);
    field("tells_expected", it.evidence.tells_expected);
    field("seen", it.evidence.seen);
    field("source", it.evidence.source);
    field("report", it.evidence.report);
    field("repairs", it.evidence.repairs);
    field("working", it.evidence.working);
    field("doubt", it.evidence.doubt);
    field("notes", it.notes);
    field("basis", it.basis);
}

/// Leaves out keys with nothing to say, which is most of them.
auto writing_to(Json& object) {
    return [&object]<typename T>(const char* key, const T& value) {
        if (value != T{}) {
            object[key] = value;
        }
    };
}

auto reading_from(const Json& object) {
    return [&object](const char* key, auto& value) { value = object.value(key, value); };
}

std::string to_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void from_text(const std::string& text, auto read) {
    try {
        read(Json::parse(text));
    } catch (const Json::exception& error) {
        throw InputError(std::string("marks.db is damaged; restore it from a copy: ") +
                         error.what());
    }
}

}  // namespace

std::string encode(const Scheme& scheme) {
    return to_text(scheme);
}

std::string encode(const ClassRules& rules) {
    return to_text(rules);
}

std::string encode(const Coverage& coverage) {
    return to_text(coverage);
}

std::string encode(const Entry& entry) {
    Json json = Json::object();
    entry_fields(entry, writing_to(json));
    for (const CriterionResult& criterion : entry.result.criteria) {
        if (!criterion.faults.empty()) {
            json["faults"][criterion.id] = criterion.faults;
        }
        // Not with the rest of the evidence, as they are read for the whole class at once.
        if (!criterion.evidence.unknowns.empty()) {
            json["unknowns"][criterion.id] = criterion.evidence.unknowns;
        }
    }
    return to_text(json);
}

std::string encode(const std::vector<CriterionResult>& criteria) {
    Json json = Json::array();
    for (const CriterionResult& criterion : criteria) {
        criterion_fields(criterion, writing_to(json.emplace_back(Json::object())));
    }
    return to_text(json);
}

void decode(const std::string& text, Scheme& scheme) {
    from_text(text, [&](const Json& json) { json.get_to(scheme); });
}

void decode(const std::string& text, ClassRules& rules) {
    from_text(text, [&](const Json& json) { json.get_to(rules); });
}

void decode(const std::string& text, Coverage& coverage) {
    from_text(text, [&](const Json& json) { json.get_to(coverage); });
}

void decode(const std::string& text, Entry& entry) {
    from_text(text, [&](Json json) {
        for (Json& list : json) {
            if (list.is_array()) {  // The first release wrote an empty string in a list as null.
                std::replace(list.begin(), list.end(), Json(), Json(""));
            }
        }
        entry_fields(entry, reading_from(json));
        const Json faults = json.value("faults", Json::object());
        const Json unknowns = json.value("unknowns", Json::object());
        for (CriterionResult& criterion : entry.result.criteria) {
            // The first release stored no faults, and said only in words that one was forgiven.
            const bool forgiven =
                criterion.evidence.message.starts_with("Forgiven: this is not right");
            criterion.faults = faults.value(criterion.id, std::vector<Fault>(forgiven ? 1 : 0));
            criterion.evidence.unknowns = unknowns.value(criterion.id, std::vector<Unknown>());
        }
    });
}

void decode(const std::string& text, std::vector<CriterionResult>& criteria) {
    from_text(text, [&](const Json& json) {
        for (std::size_t index = 0; index < std::min(criteria.size(), json.size()); ++index) {
            criterion_fields(criteria[index], reading_from(json.at(index)));
        }
    });
}

}  // namespace grader::store::codec
