#include <fmt/format.h>
#include <libxml/xmlwriter.h>
#include <re2/re2.h>

#include <map>
#include <memory>

#include "grader/base/unicode.hpp"
#include "grader/gradebook/formats.hpp"
#include "grader/gradebook/who.hpp"

namespace grader::gradebook {
namespace {

/// An element that holds no text.
struct XmlElement {
    std::string name;
    std::vector<std::pair<std::string, std::string>> attributes;
    std::vector<XmlElement> children;
};

void write_element(xmlTextWriter* writer, const XmlElement& element) {
    static const RE2 forbidden(R"([\x{FFFE}\x{FFFF}])");
    xmlTextWriterStartElement(writer, BAD_CAST element.name.c_str());
    for (const auto& [name, value] : element.attributes) {
        std::string text = printable(value);
        RE2::GlobalReplace(&text, forbidden, "\uFFFD");
        xmlTextWriterWriteAttribute(writer, BAD_CAST name.c_str(), BAD_CAST text.c_str());
    }
    for (const XmlElement& child : element.children) {
        write_element(writer, child);
    }
    xmlTextWriterEndElement(writer);
}

/// How many cases had each outcome; "" is a pass.
using Outcomes = std::map<std::string, int>;

void add_counts(XmlElement& element, Outcomes& count) {
    const int tests = count[""] + count["failure"] + count["error"] + count["skipped"];
    element.attributes.emplace_back("tests", std::to_string(tests));
    element.attributes.emplace_back("failures", std::to_string(count["failure"]));
    element.attributes.emplace_back("errors", std::to_string(count["error"]));
}

/// Students read build logs, so a hidden criterion gives only its mark.
std::string case_message(const store::CriterionView& criterion) {
    const std::string detail = criterion.decision ? criterion.decision->note
                               : criterion.hidden ? ""
                                                  : criterion.evidence.message;
    return fmt::format("{} ({}/{}){}{}", criterion.title, format_number(criterion.earned),
                       format_number(criterion.max), detail.empty() ? "" : ": ", detail);
}

XmlElement suite_of(const store::StudentView& student, Outcomes& all) {
    XmlElement suite{"testsuite", {{"name", who(student)}}};
    Outcomes own;
    const auto add = [&](const std::string& group, const std::string& name,
                         const std::string& outcome, const std::string& message) {
        ++own[outcome];
        ++all[outcome];
        suite.children.push_back({"testcase", {{"classname", group}, {"name", name}}});
        if (!outcome.empty()) {
            suite.children.back().children.push_back({outcome, {{"message", message}}});
        }
    };
    if (student.status != Status::marked) {
        add(student.shown_id, "hand-in", student.status == Status::error ? "error" : "skipped",
            unsettled_reason(student));
    }
    for (const store::SectionView& section : student.sections) {
        for (const store::CriterionView& criterion : section.criteria) {
            const char* outcome = criterion.verdict == Verdict::earned   ? ""
                                  : criterion.verdict == Verdict::review ? "skipped"
                                                                         : "failure";
            add(student.shown_id + "." + section.id, criterion.id, outcome,
                case_message(criterion));
        }
    }
    add_counts(suite, own);
    // Jenkins's schema allows `skipped` on a suite, and not on the root.
    suite.attributes.emplace_back("skipped", std::to_string(own["skipped"]));
    return suite;
}

std::string junit_document(const std::string& title, std::vector<XmlElement> suites,
                           Outcomes& all) {
    XmlElement root{"testsuites", {{"name", title}}, std::move(suites)};
    add_counts(root, all);
    const std::unique_ptr<xmlBuffer, decltype(&xmlBufferFree)> buffer(xmlBufferCreate(),
                                                                      &xmlBufferFree);
    const std::unique_ptr<xmlTextWriter, decltype(&xmlFreeTextWriter)> writer(
        xmlNewTextWriterMemory(buffer.get(), 0), &xmlFreeTextWriter);
    xmlTextWriterSetIndent(writer.get(), 1);
    xmlTextWriterStartDocument(writer.get(), nullptr, "UTF-8", nullptr);
    write_element(writer.get(), root);
    xmlTextWriterEndDocument(writer.get());
    return reinterpret_cast<const char*>(xmlBufferContent(buffer.get()));
}

}  // namespace

std::string junit_xml(const store::Record& record) {
    Outcomes all;
    std::vector<XmlElement> suites;
    record.each_student(
        [&](const store::StudentView& student) { suites.push_back(suite_of(student, all)); });
    return junit_document(record.scheme().title, std::move(suites), all);
}

std::string junit_xml(const std::string& title, const store::StudentView& student) {
    Outcomes all;
    return junit_document(title, {suite_of(student, all)}, all);
}

}  // namespace grader::gradebook
