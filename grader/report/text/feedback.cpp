#include "grader/report/text/feedback.hpp"

#include <fmt/color.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "grader/base/unicode.hpp"
#include "grader/report/text/explanation.hpp"

namespace grader::report {
namespace {

constexpr std::size_t conversation_lines_shown = 14;
constexpr std::size_t most_lines_shown = 60;
constexpr std::string_view under_title = "    ";
constexpr std::string_view quoted = "    │ ";

fmt::text_style style_of(Verdict verdict) {
    return fmt::fg(verdict == Verdict::earned ? fmt::terminal_color::green
                   : verdict == Verdict::lost ? fmt::terminal_color::red
                                              : fmt::terminal_color::yellow);
}

class Writer {
public:
    explicit Writer(bool colour) : colour_(colour) {}

    std::string styled(std::string_view text, fmt::text_style style = {}) const {
        return colour_ ? fmt::format(style, "{}", printable(text)) : printable(text);
    }
    void line(std::string_view safe_text = "") { text_.append(safe_text).push_back('\n'); }
    void block(std::string_view margin, std::string_view text) {
        for (const std::string& each : lines_of(text)) {
            line(std::string(margin) + printable(each));
        }
    }
    /// "Label: text", with text of several lines set below the label.
    void labelled(std::string_view label, std::string_view text) {
        if (lines_of(text).size() > 1) {
            block(under_title, label);
            block(quoted, text);
        } else if (!text.empty()) {
            block(under_title, fmt::format("{} {}", label, text));
        }
    }
    void paragraph(std::string_view text) {
        if (!text.empty()) {
            block("", text);
        }
    }
    std::string take() { return std::move(text_); }

private:
    bool colour_;
    std::string text_;
};

void write_conversation(Writer& out, const Evidence& evidence) {
    std::string screen;
    Strings typed;
    std::size_t last_turn = 0;
    for (const Utterance& utterance : evidence.conversation) {
        if (utterance.typed) {
            screen += out.styled(utterance.text, fmt::emphasis::bold | fmt::emphasis::underline);
            screen += '\n';
            typed.push_back(utterance.text.empty() ? "(Enter)" : shorten(utterance.text, 80));
        } else {
            screen += printable(utterance.text);
            last_turn = lines_of(utterance.text).size();
        }
    }
    Strings lines = lines_of(screen);
    // The turn that was judged is shown whole, with the line that led to it.
    const std::size_t shown = std::clamp(last_turn + 1, conversation_lines_shown, most_lines_shown);
    if (lines.size() > shown + 1) {
        const std::size_t cut = lines.size() - shown;
        lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(cut));
        lines.insert(lines.begin(), fmt::format("({} earlier lines)", cut));
    }
    out.labelled("Typed:", join(typed, ", "));
    for (const std::string& line : lines) {
        out.line(std::string(quoted) + line);
    }
}

void write_explanation(Writer& out, const Explanation& explanation) {
    const Evidence& evidence = explanation.evidence;
    out.labelled("Same cause as:", explanation.same_cause_as);
    out.block(under_title, evidence.message);
    write_conversation(out, evidence);
    out.labelled("Expected:", evidence.expected);
    out.labelled("Seen:", evidence.seen);
    if (evidence.source) {
        out.block(under_title,
                  fmt::format("{}, line {}:", evidence.source->file, evidence.source->number));
        out.block(quoted, evidence.source->text);
    }
    out.labelled("Error report:", evidence.report);
    for (const Repair& repair : evidence.repairs) {
        out.block(under_title, fmt::format("{}, line {}: {}", repair.line.file, repair.line.number,
                                           repair.hint));
        out.block(quoted, trim(repair.line.text));
        if (!repair.before.empty()) {
            out.labelled("Change:", repair.before);
            out.labelled("To:", repair.after.empty() ? "(nothing)" : repair.after);
        }
    }
    out.labelled("Part marks:", evidence.working);
    if (!explanation.hint.empty()) {
        out.block(under_title, "Hint: " + explanation.hint);
    }
    out.labelled("Your teacher says:", explanation.note);
}

void write_section(Writer& out, const store::StudentView& student,
                   const store::SectionView& section) {
    out.line();
    out.line(fmt::format("{} ({}/{})", out.styled(section.title, fmt::emphasis::bold),
                         format_number(section.earned), format_number(section.max)));
    for (const store::CriterionView& criterion : section.criteria) {
        out.line(fmt::format("  {} {} ({})",
                             out.styled(sign_of(criterion.verdict), style_of(criterion.verdict)),
                             printable(criterion.title), fraction_of(criterion)));
        write_explanation(out, explain(student, criterion));
    }
}

void write_summary(Writer& out, const store::StudentView& student) {
    out.line();
    if (student.total) {
        out.line(out.styled(
            fmt::format("Total: {}/{}{}", format_number(*student.total), format_number(student.max),
                        student.band.empty() ? "" : ", grade " + student.band),
            fmt::emphasis::bold));
    }
    out.paragraph(standing_of(student));
    out.paragraph(student.error);
    out.paragraph(lateness_of(student));
    out.paragraph(student.advice);
    if (!student.comment.empty()) {
        out.paragraph("Your teacher says: " + student.comment);
    }
    if (const auto* fault = first_fault(student)) {
        out.paragraph("Start with: " + headline_of(student, *fault));
    }
}

}  // namespace

bool wants_colour(int descriptor) {
    const char* refused = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    return isatty(descriptor) == 1 && (refused == nullptr || *refused == '\0') &&
           (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::string feedback_text(const Scheme& scheme, const store::StudentView& student, bool colour) {
    Writer out(colour);
    out.line(out.styled(scheme.title, fmt::emphasis::bold) + ": " +
             printable(student.main_file.empty() ? student.shown_name : student.main_file));
    for (const std::string& note : student.notes) {
        out.paragraph("Note: " + note);
    }
    for (const store::SectionView& section : student.sections) {
        write_section(out, student, section);
    }
    write_summary(out, student);
    return out.take();
}

}  // namespace grader::report
