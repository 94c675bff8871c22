#include "grader/report/pages/student.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/base/hash.hpp"
#include "grader/report/pages/evidence.hpp"
#include "grader/report/pages/fields.hpp"
#include "grader/report/pages/listing.hpp"
#include "grader/report/pages/pictures.hpp"
#include "grader/report/text/explanation.hpp"

namespace grader::report {
namespace {

constexpr int faults_in_full_on_paper = 5;

std::string file_anchor(const std::string& path) {
    return "line-" + fingerprint(path).substr(0, 6);
}

std::string draw_explanation(const Explanation& explanation, const Files& files) {
    const std::string evidence = draw_evidence(explanation.evidence, files);
    return std::string(trim(render("report/pages/assets/explanation.html",
                                   Fields()
                                       .text("evidence", evidence)
                                       .text("same_cause_as", explanation.same_cause_as)
                                       .text("hint", draw_prose(explanation.hint))
                                       .text("note", explanation.note))));
}

/// A card for each section. Adds the lines that the explanations quote to `flagged`.
std::string draw_sections(const store::StudentView& student, const Files& files,
                          std::vector<SourceLine>& flagged) {
    int faults = 0;
    const store::CriterionView* first = first_fault(student);
    std::string html;
    for (const store::SectionView& section : student.sections) {
        Fields::List criteria;
        for (const store::CriterionView& criterion : section.criteria) {
            const Explanation explanation = explain(student, criterion);
            if (explanation.evidence.source) {
                flagged.push_back(*explanation.evidence.source);
            }
            std::ranges::transform(explanation.evidence.repairs, std::back_inserter(flagged),
                                   &Repair::line);
            const std::string body = draw_explanation(explanation, files);
            if (criterion.verdict != Verdict::earned && criterion.same_fault_as.empty()) {
                ++faults;
            }
            criteria.emplace_back()
                .text("anchor", criterion_anchor(student, criterion.id))
                .text("element", body.empty() ? "div" : "details")
                .text("heading", body.empty() ? "div" : "summary")
                .text("verdict", store::name_of(criterion.verdict))
                .text("sign", sign_of(criterion.verdict))
                .text("words", words_for(criterion.verdict))
                .text("title", draw_prose(criterion.title))
                .text("fraction", fraction_of(criterion))
                .flag("first_fault", &criterion == first)
                .flag("brief", faults > faults_in_full_on_paper)
                .flag("decided", criterion.decided)
                .text("body", body);
        }
        html +=
            render("report/pages/assets/section.html", Fields()
                                                           .text("title", draw_prose(section.title))
                                                           .number("earned", section.earned)
                                                           .number("max", section.max)
                                                           .list("criteria", std::move(criteria)));
    }
    return html;
}

}  // namespace

std::string criterion_anchor(const store::StudentSummary& student, const std::string& criterion) {
    return "mark-" + fingerprint(student.file_stem + "\n" + criterion).substr(0, 10);
}

std::string draw_score(const store::StudentSummary& student) {
    if (!student.total || !student.final_mark) {
        return "";
    }
    return render(
        "report/pages/assets/score.html",
        Fields()
            .number("final_mark", *student.final_mark)
            .number("total", *student.total)
            .text("penalty", student.late_penalty > 0 ? format_number(student.late_penalty) : "")
            .number("max", student.max)
            .text("band", student.band)
            .flag("pending", student.pending > 0));
}

std::string source_link(const Files& files, const std::optional<SourceLine>& line) {
    if (!line || std::ranges::find(files, line->file, &File::path) == files.end()) {
        return "";
    }
    return fmt::format("#{}-{}", file_anchor(line->file), line->number);
}

ListingStyle listing_style(const store::StudentView& student, const File& file,
                           const std::vector<SourceLine>& flagged) {
    ListingStyle style{.language = file.path == student.main_file ? student.language : "",
                       .anchor = file_anchor(file.path)};
    for (const SourceLine& line : flagged) {
        if (line.file == file.path) {
            style.flagged.emplace(line.number, "");
        }
    }
    return style;
}

std::string draw_feedback(const Scheme& scheme, const store::StudentView& student,
                          const Files& files) {
    std::vector<SourceLine> flagged;
    const std::string sections = draw_sections(student, files, flagged);
    Fields::List line_comments;
    for (const store::LineComment& comment : student.line_comments) {
        const SourceLine line{comment.file, comment.line, comment.code};
        flagged.push_back(line);
        line_comments.emplace_back()
            .text("line", comment.line > 0 ? std::to_string(comment.line) : "")
            .text("link", source_link(files, line))
            .text("file", comment.file)
            .text("code", trim(comment.code))
            .text("text", comment.text);
    }
    std::string listings;
    for (const File& file : files) {
        if (file.path == student.main_file ||
            std::ranges::find(flagged, file.path, &SourceLine::file) != flagged.end()) {
            listings += draw_listing(file, listing_style(student, file, flagged));
        }
    }
    Fields::List notes;
    for (const std::string& note : student.notes) {
        notes.emplace_back().text("text", draw_prose(note));
    }
    Fields fields;
    fields.text("assignment", scheme.title)
        .text("name", student.shown_name)
        .text("id", student.shown_id == student.shown_name ? "" : student.shown_id)
        .text("score", draw_score(student))
        .text("standing", standing_of(student))
        .text("lateness", lateness_of(student))
        .text("advice", draw_prose(student.advice))
        .text("comment", student.comment)
        .flag("full_marks", student.final_mark == student.max)
        .list("notes", std::move(notes))
        .text("pictures", draw_pictures(student.pictures))
        .text("sections", sections)
        .list("line_comments", std::move(line_comments))
        .text("files", listings);
    if (const auto* fault = first_fault(student)) {
        fields.text("first", draw_prose(headline_of(student, *fault)))
            .text("first_anchor", criterion_anchor(student, fault->id));
    }
    return render("report/pages/assets/feedback.html", fields);
}

}  // namespace grader::report
