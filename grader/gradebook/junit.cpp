#include <fmt/format.h>
#include <re2/re2.h>

#include "grader/base/unicode.hpp"
#include "grader/gradebook/formats.hpp"
#include "grader/gradebook/who.hpp"

namespace grader::gradebook {
namespace {

std::string xml_text(std::string_view text) {
    static const RE2 forbidden(R"([\x{FFFE}\x{FFFF}])");
    std::string safe = printable(text);
    RE2::GlobalReplace(&safe, forbidden, "\uFFFD");
    for (const auto& [from, to] : {std::pair{"&", "&amp;"},
                                   {"<", "&lt;"},
                                   {">", "&gt;"},
                                   {"\"", "&quot;"},
                                   {"\n", "&#10;"}}) {
        safe = replace_all(std::move(safe), from, to);
    }
    return safe;
}

struct Cases {
    std::string xml;
    int tests = 0;
    int failures = 0;
    int errors = 0;
    int skipped = 0;

    void add(const std::string& group, const std::string& name, std::string_view outcome,
             const std::string& message) {
        ++tests;
        failures += outcome == "failure" ? 1 : 0;
        errors += outcome == "error" ? 1 : 0;
        skipped += outcome == "skipped" ? 1 : 0;
        xml += fmt::format(R"(    <testcase classname="{}" name="{}")", xml_text(group),
                           xml_text(name));
        xml += outcome.empty()
                   ? "/>\n"
                   : fmt::format("><{} message=\"{}\"/></testcase>\n", outcome, xml_text(message));
    }

    std::string counts() const {
        return fmt::format(R"(tests="{}" failures="{}" errors="{}")", tests, failures, errors);
    }
};

/// Students read build logs, so a hidden criterion gives only its mark.
std::string case_message(const store::CriterionView& criterion) {
    const std::string detail = criterion.decision ? criterion.decision->note
                               : criterion.hidden ? ""
                                                  : criterion.evidence.message;
    return fmt::format("{} ({}/{}){}{}", criterion.title, format_number(criterion.earned),
                       format_number(criterion.max), detail.empty() ? "" : ": ", detail);
}

Cases cases_of(const store::StudentView& student) {
    Cases cases;
    if (student.status != Status::marked) {
        cases.add(student.shown_id, "hand-in",
                  student.status == Status::error ? "error" : "skipped", unsettled_reason(student));
    }
    for (const store::SectionView& section : student.sections) {
        for (const store::CriterionView& criterion : section.criteria) {
            const std::string_view outcome = criterion.verdict == Verdict::earned   ? ""
                                             : criterion.verdict == Verdict::review ? "skipped"
                                                                                    : "failure";
            cases.add(student.shown_id + "." + section.id, criterion.id, outcome,
                      case_message(criterion));
        }
    }
    return cases;
}

void add_suite(Cases& all, const store::StudentView& student) {
    const Cases cases = cases_of(student);
    // Jenkins's schema allows `skipped` on a suite, and not on the root.
    all.xml += fmt::format("  <testsuite name=\"{}\" {} skipped=\"{}\">\n{}  </testsuite>\n",
                           xml_text(who(student)), cases.counts(), cases.skipped, cases.xml);
    all.tests += cases.tests;
    all.failures += cases.failures;
    all.errors += cases.errors;
}

std::string junit_document(const std::string& title, const Cases& all) {
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\" "
        "{}>\n{}</testsuites>\n",
        xml_text(title), all.counts(), all.xml);
}

}  // namespace

std::string junit_xml(const store::Record& record) {
    Cases all;
    record.each_student([&](const store::StudentView& student) { add_suite(all, student); });
    return junit_document(record.scheme().title, all);
}

std::string junit_xml(const std::string& title, const store::StudentView& student) {
    Cases all;
    add_suite(all, student);
    return junit_document(title, all);
}

}  // namespace grader::gradebook
