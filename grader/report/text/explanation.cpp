#include "grader/report/text/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "grader/base/pattern.hpp"

namespace grader::report {
namespace {

/// Whether the grader's own message still fits the verdict that the student sees.
bool message_stands(const store::CriterionView& criterion) {
    const Verdict own = criterion.automatic_verdict;
    return !criterion.decided || (criterion.verdict != Verdict::earned &&
                                  (own == Verdict::lost || own == Verdict::partial));
}

/// The conversation shows the output. It is quoted again only to set it beside a whole text.
void drop_repeats(Evidence& evidence) {
    std::string printed;
    for (const Utterance& utterance : evidence.conversation) {
        printed += utterance.typed ? "" : utterance.text;
        printed += printed.ends_with('\n') ? "" : "\n";
    }
    const bool is_told = evidence.tells_expected || evidence.expected.empty();
    const bool is_part =
        lines_of(evidence.expected).size() == 1 && lines_of(evidence.seen).size() > 1;
    if (!evidence.conversation.empty() && contains(printed, evidence.seen) &&
        (is_told || is_part)) {
        evidence.seen.clear();
        if (is_told) {
            evidence.expected.clear();
        }
    }
}

/// The criterion that explains this one, if the student can see that explanation.
const store::CriterionView* cause_of(const store::StudentView& student,
                                     const store::CriterionView& criterion) {
    const auto* cause = find_criterion(student, criterion.same_fault_as);
    const bool is_explained = cause != nullptr && !cause->hidden && message_stands(*cause);
    return is_explained && criterion.verdict != Verdict::earned ? cause : nullptr;
}

/// What a criterion's fault costs in the other criteria that it explains.
struct Echoes {
    int count = 0;
    double marks = 0;
    Strings sections;
};

Echoes echoes_of(const store::StudentView& student, const store::CriterionView& cause) {
    Echoes echoes;
    for (const store::SectionView& section : student.sections) {
        const int before = echoes.count;
        for (const store::CriterionView& criterion : section.criteria) {
            if (criterion.same_fault_as == cause.id && cause_of(student, criterion) != nullptr) {
                ++echoes.count;
                echoes.marks += criterion.max - criterion.earned;
            }
        }
        if (echoes.count > before) {
            echoes.sections.push_back("“" + section.title + "”");
        }
    }
    return echoes;
}

/// A hint is about its own criterion, so not about what stopped the program short of that.
bool hint_fits(const store::CriterionView& criterion, const Echoes& echoes) {
    if (criterion.verdict == Verdict::review || criterion.faults.empty()) {
        return criterion.verdict != Verdict::review;
    }
    using enum Fault::Kind;
    const Fault& fault = criterion.faults.front();
    const bool is_mishap = fault.kind == crash || fault.kind == limit;
    return !fault.is_obstacle && fault.kind != build && fault.kind != slip &&
           !(is_mishap && echoes.count > 0);
}

/// The line and the hint, with the cure only where the rubric allows. Each is told once.
std::vector<Repair> repairs_told(const store::StudentView& student,
                                 const store::CriterionView& criterion) {
    std::vector<Repair> repairs = message_stands(criterion) && criterion.verdict != Verdict::review
                                      ? criterion.evidence.repairs
                                      : std::vector<Repair>();
    if (const auto* cause = cause_of(student, criterion)) {
        std::erase_if(repairs, [&](const Repair& one) {
            return std::ranges::count(cause->evidence.repairs, one) > 0;
        });
    }
    for (Repair& repair : repairs) {
        if (!repair.is_for_student) {
            repair.before.clear();
            repair.after.clear();
        }
    }
    return repairs;
}

/// Up to the first full stop that is not in code or in quotes.
std::string first_sentence(const std::string& text) {
    static const RE2 sentence(R"(^((?:`[^`]*`|"[^"]*"|[^`"])*?\.)\s)");
    std::string first = text;
    partial_match(text, sentence, &first);
    return first;
}

}  // namespace

const store::CriterionView* find_criterion(const store::StudentView& student, std::string_view id) {
    for (const store::SectionView& section : student.sections) {
        for (const store::CriterionView& criterion : section.criteria) {
            if (criterion.id == id) {
                return &criterion;
            }
        }
    }
    return nullptr;
}

Explanation explain(const store::StudentView& student, const store::CriterionView& criterion) {
    Explanation explanation;
    if (criterion.decision) {
        explanation.note = criterion.decision->note;
    }
    if (!criterion.decided && criterion.verdict == Verdict::earned && !criterion.faults.empty()) {
        explanation.evidence.message =
            criterion.hidden ? std::string(forgiven_notice) : criterion.evidence.message;
        return explanation;
    }
    const bool overruled = criterion.decided && criterion.automatic_verdict == Verdict::earned;
    if (criterion.hidden || criterion.verdict == Verdict::earned || overruled) {
        return explanation;
    }
    const Unsure doubt = criterion.evidence.doubt;
    if (doubt == Unsure::question || doubt == Unsure::second_look) {  // Said to the teacher alone.
        explanation.hint = criterion.verdict == Verdict::review ? "" : criterion.hint;
        return explanation;
    }
    const auto add_trace = [&] {
        explanation.evidence.repairs = repairs_told(student, criterion);
        explanation.evidence.working = criterion.decided ? "" : criterion.evidence.working;
    };
    if (const auto* cause = cause_of(student, criterion)) {
        add_trace();
        // Many echoes are counted where the fault is explained, and say nothing themselves.
        explanation.same_cause_as = echoes_of(student, *cause).count == 1 ? cause->title : "";
        return explanation;
    }
    const Echoes echoes = echoes_of(student, criterion);
    explanation.evidence = criterion.evidence;
    add_trace();
    std::string& message = explanation.evidence.message;
    if (!message_stands(criterion)) {
        message.clear();
    }
    drop_repeats(explanation.evidence);
    if (echoes.count > 1) {
        message += fmt::format(" This also {} {} under {}.",
                               criterion.verdict == Verdict::review ? "holds back" : "costs",
                               counted(echoes.marks, "more mark"), in_words(echoes.sections));
    }
    if (hint_fits(criterion, echoes)) {
        explanation.hint = criterion.hint;
    }
    return explanation;
}

const store::CriterionView* first_fault(const store::StudentView& student) {
    const store::CriterionView* dearest = nullptr;
    double most = -1;
    for (const store::SectionView& section : student.sections) {
        for (const store::CriterionView& criterion : section.criteria) {
            if (criterion.verdict == Verdict::review || criterion.verdict == Verdict::earned) {
                continue;
            }
            const double cost =
                criterion.max - criterion.earned + echoes_of(student, criterion).marks;
            if (cost > most && explain(student, criterion).evidence != Evidence()) {
                dearest = &criterion;
                most = cost;
            }
        }
    }
    return dearest;
}

std::string headline_of(const store::StudentView& student, const store::CriterionView& criterion) {
    if (const auto repairs = repairs_told(student, criterion); !repairs.empty()) {
        return fmt::format("Line {}: {}", repairs.front().line.number, repairs.front().hint);
    }
    // A wrong result's message is the story of a run; any other starts by naming the fault.
    const Fault::Kind kind =
        criterion.faults.empty() ? Fault::Kind::unmet : criterion.faults.front().kind;
    if (kind != Fault::Kind::unmet && kind != Fault::Kind::wrong) {
        return first_sentence(criterion.evidence.message);
    }
    const auto section = std::ranges::find_if(student.sections, [&](const auto& one) {
        return std::ranges::count(one.criteria, criterion.id, &store::CriterionView::id) > 0;
    });
    return student.sections.size() > 1 ? section->title + ": " + criterion.title : criterion.title;
}

std::string_view sign_of(Verdict verdict) {
    switch (verdict) {
    case Verdict::earned:
        return "✓";
    case Verdict::lost:
        return "✗";
    case Verdict::partial:
        return "◐";
    case Verdict::review:
        break;
    }
    return "?";
}

std::string_view words_for(Verdict verdict) {
    switch (verdict) {
    case Verdict::earned:
        return "Earned";
    case Verdict::lost:
        return "Lost";
    case Verdict::partial:
        return "Partly earned";
    case Verdict::review:
        break;
    }
    return "Waiting for review";
}

std::string fraction_of(const store::CriterionView& criterion) {
    return (criterion.verdict == Verdict::review ? "?" : format_number(criterion.earned)) + "/" +
           format_number(criterion.max);
}

std::string standing_of(const store::StudentView& student) {
    if (student.status == Status::missing) {
        return "Nothing was handed in, so there is no mark.";
    }
    if (student.status == Status::error) {
        return "This work has not been marked yet. The fault is not yours, and it costs no marks.";
    }
    if (student.pending == 0) {
        return "";
    }
    return fmt::format("This total is provisional: a teacher has yet to decide {}.",
                       counted(student.pending, "mark"));
}

std::string lateness_of(const store::StudentSummary& student) {
    if (!student.late) {
        return "";
    }
    std::string late = student.late_by == 0
                           ? "Handed in late."
                           : "Handed in " + store::format_duration(student.late_by) + " late.";
    if (student.late_penalty == 0) {
        return late;
    }
    return fmt::format("{} A penalty of {} leaves {} out of {}.", late,
                       counted(student.late_penalty, "mark"),
                       format_number(student.final_mark.value_or(0)), format_number(student.max));
}

}  // namespace grader::report
