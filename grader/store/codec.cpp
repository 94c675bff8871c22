#include "grader/store/codec.hpp"

#include <nlohmann/json.hpp>

#include "grader/base/error.hpp"

namespace grader::store::codec {
namespace {

using Json = nlohmann::json;

// Each `fields` names a shape's keys once, for writing and for reading.

void fields(Scheme::Criterion& it, auto field) {
    field("id", it.id);
    field("title", it.title);
    field("marks", it.marks);
    field("hint", it.hint);
    field("hidden", it.hidden);
}

void fields(Scheme::Section& it, auto field) {
    field("id", it.id);
    field("title", it.title);
    field("criteria", it.criteria);
}

void fields(Scheme::Advice& it, auto field) {
    field("below", it.below);
    field("text", it.text);
}

void fields(Scheme& it, auto field) {
    field("id", it.id);
    field("title", it.title);
    field("total", it.total);
    field("version", it.version);
    field("sections", it.sections);
    field("advice", it.advice);
}

void fields(Amount& it, auto field) {
    field("value", it.value);
    field("percent", it.percent);
}

void fields(LatePenalty& it, auto field) {
    field("amount", it.amount);
    field("period", it.period);
    field("most", it.most);
}

void fields(Band& it, auto field) {
    field("name", it.name);
    field("from", it.from);
}

void fields(Extension& it, auto field) {
    field("until", it.until);
    field("extra", it.extra);
}

void fields(ClassRules& it, auto field) {
    field("deadline", it.deadline);
    field("late_penalty", it.late_penalty);
    field("extensions", it.extensions);
    field("times", it.times);
    field("bands", it.bands);
    field("anonymous", it.anonymous);
}

void fields(Coverage& it, auto field) {
    field("shares", it.shares);
    field("unfinished", it.unfinished);
}

void fields(Entry& it, auto field) {
    field("error", it.result.error);
    field("language", it.result.language);
    field("main_file", it.result.main_file);
    field("other_main_files", it.result.other_main_files);
    field("notes", it.result.notes);
    field("isolation", it.result.isolation);
    field("asked_main", it.asked_main);
    field("intake_notes", it.intake_notes);
    field("other_ids", it.other_ids);
    field("handed_in", it.handed_in);
    field("said_late", it.said_late);
}

void fields(Utterance& it, auto field) {
    field("typed", it.typed);
    field("text", it.text);
}

void fields(SourceLine& it, auto field) {
    field("file", it.file);
    field("number", it.number);
    field("text", it.text);
}

void fields(CriterionResult& it, auto field) {
    field("conversation", it.evidence.conversation);
    field("expected", it.evidence.expected);
    field("seen", it.evidence.seen);
    field("source", it.evidence.source);
    field("report", it.evidence.report);
    field("same_fault_as", it.same_fault_as);
    field("basis", it.basis);
}

template <typename T>
concept Plain = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;
template <typename T>
concept Optional = requires(T value) {
    value.has_value();
};
template <typename T>
concept Map = requires {
    typename T::mapped_type;
};

/// Leaves out keys with nothing to say, which is most of them.
template <typename T>
Json written(T& value) {
    if constexpr (Plain<T>) {
        return value == T{} ? Json() : Json(std::move(value));
    } else if constexpr (Optional<T>) {
        if constexpr (Plain<typename T::value_type>) {
            return value ? Json(*value) : Json();
        } else {
            return value ? written(*value) : Json();
        }
    } else if constexpr (Map<T>) {
        Json object;
        for (auto& [key, item] : value) {
            object[key] = written(item);
        }
        return object;
    } else if constexpr (std::ranges::range<T>) {
        Json array;
        for (auto& item : value) {
            array.push_back(written(item));
        }
        return array;
    } else {
        Json object = Json::object();
        fields(value, [&](const char* key, auto& member) {
            if (Json json = written(member); !json.is_null()) {
                object[key] = std::move(json);
            }
        });
        return object;
    }
}

template <typename T>
void read_into(const Json& json, T& value) {
    if (json.is_null()) {
        return;
    }
    if constexpr (Plain<T>) {
        json.get_to(value);
    } else if constexpr (Optional<T>) {
        read_into(json, value.emplace(typename T::value_type{}));
    } else if constexpr (Map<T>) {
        for (const auto& item : json.items()) {
            read_into(item.value(), value[item.key()]);
        }
    } else if constexpr (std::ranges::range<T>) {
        value.resize(json.size());
        for (std::size_t index = 0; index < value.size(); ++index) {
            read_into(json.at(index), value[index]);
        }
    } else {
        fields(value, [&](const char* key, auto& member) {
            if (const auto found = json.find(key); found != json.end()) {
                read_into(*found, member);
            }
        });
    }
}

std::string to_text(auto copy) {
    return written(copy).dump(-1, ' ', false, Json::error_handler_t::replace);
}

void from_text(const std::string& text, auto& value) {
    try {
        read_into(Json::parse(text), value);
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
    return to_text(entry);
}

std::string encode(const std::vector<CriterionResult>& criteria) {
    return to_text(criteria);
}

void decode(const std::string& text, Scheme& scheme) {
    from_text(text, scheme);
}

void decode(const std::string& text, ClassRules& rules) {
    from_text(text, rules);
}

void decode(const std::string& text, Coverage& coverage) {
    from_text(text, coverage);
}

void decode(const std::string& text, Entry& entry) {
    from_text(text, entry);
}

void decode(const std::string& text, std::vector<CriterionResult>& criteria) {
    from_text(text, criteria);
}

}  // namespace grader::store::codec
