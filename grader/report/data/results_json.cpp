#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/report/data/results.hpp"

namespace grader::report {
namespace {

using ResultJson = nlohmann::ordered_json;

/// 2, not 2.0.
ResultJson json_marks(std::optional<double> marks) {
    if (!marks) {
        return nullptr;
    }
    return *marks == std::floor(*marks) ? ResultJson(std::llround(*marks)) : ResultJson(*marks);
}

std::string one_line(const ResultJson& json) {
    return json.dump(-1, ' ', false, ResultJson::error_handler_t::replace);
}

void add_if_any(ResultJson& object, const char* key, const auto& value) {
    if (!value.empty()) {
        object[key] = value;
    }
}

ResultJson criterion_json(const store::CriterionView& criterion) {
    ResultJson json;
    json["id"] = criterion.id;
    json["verdict"] = store::name_of(criterion.verdict);
    json["earned"] = json_marks(criterion.earned);
    json["max"] = json_marks(criterion.max);
    json["message"] = criterion.evidence.message;
    if (criterion.verdict != Verdict::earned && !criterion.faults.empty()) {
        if (const auto& line = criterion.faults.front().line) {
            json["fault"] = {{"file", line->file}, {"line", line->number}};
        }
        add_if_any(json, "mistake", criterion.faults.front().lesson);
    }
    if (criterion.decision) {
        json["decision"] = {{"note", criterion.decision->note},
                            {"time", store::format_time(criterion.decision->time)},
                            {"stale", criterion.stale},
                            {"automatic_verdict", store::name_of(criterion.automatic_verdict)}};
    }
    if (const auto& old = criterion.returned) {
        json["returned_decision"] = {{"criterion", old->criterion},
                                     {"marks", json_marks(old->marks)},
                                     {"max", json_marks(old->descent.out_of)},
                                     {"note", old->note},
                                     {"time", store::format_time(old->time)}};
    }
    return json;
}

ResultJson section_json(const store::SectionView& section) {
    ResultJson json;
    json["id"] = section.id;
    json["earned"] = json_marks(section.earned);
    json["pending"] = json_marks(section.pending);
    json["max"] = json_marks(section.max);
    ResultJson& criteria = json["criteria"] = ResultJson::array();
    for (const store::CriterionView& criterion : section.criteria) {
        criteria.push_back(criterion_json(criterion));
    }
    return json;
}

}  // namespace

std::string student_json(const store::StudentView& student) {
    ResultJson json;
    json["id"] = student.shown_id;
    json["name"] = student.shown_name;
    json["status"] = store::name_of(student.status);
    json["total"] = json_marks(student.total);
    json["pending"] = json_marks(student.pending);
    json["late"] = student.late;
    json["late_penalty"] = json_marks(student.late_penalty);
    json["final"] = json_marks(student.final_mark);
    add_if_any(json, "band", student.band);
    if (student.handed_in) {
        json["handed_in"] = store::format_time(*student.handed_in);
    }
    if (student.outdated) {
        json["outdated"] = true;
    }
    add_if_any(json, "error", student.error);
    add_if_any(json, "language", student.language);
    add_if_any(json, "main_file", student.main_file);
    add_if_any(json, "other_main_files", student.other_main_files);
    add_if_any(json, "isolation", student.isolation);
    add_if_any(json, "notes", student.notes);
    add_if_any(json, "comment", student.comment);
    ResultJson& sections = json["sections"] = ResultJson::array();
    for (const store::SectionView& section : student.sections) {
        sections.push_back(section_json(section));
    }
    return one_line(json);
}

std::string student_json(const Scheme& scheme, const StudentResult& result) {
    store::StudentView student = store::view_of(scheme, result);
    for (store::SectionView& section : student.sections) {
        for (store::CriterionView& criterion : section.criteria) {
            if (criterion.hidden) {
                criterion.evidence = {};
                criterion.faults.clear();
            }
        }
    }
    return student_json(student);
}

void results_json(const store::Record& record, const std::function<void(std::string_view)>& write) {
    const Scheme scheme = record.scheme();
    const ResultJson rubric = {{"id", scheme.id},
                               {"max", json_marks(scheme.total)},
                               {"title", scheme.title},
                               {"version", scheme.version}};
    write(fmt::format("{{\"format\": 1,\n \"rubric\": {},{}\n \"students\": [", one_line(rubric),
                      record.coverage().unfinished ? "\n \"unfinished\": true," : ""));
    const char* separator = "\n  ";
    record.each_student([&](const store::StudentView& student) {
        write(std::exchange(separator, ",\n  ") + student_json(student));
    });
    write("\n ]}\n");
}

}  // namespace grader::report
