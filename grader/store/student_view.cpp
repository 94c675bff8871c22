#include "grader/store/student_view.hpp"

#include <algorithm>
#include <cmath>

#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/store/alias.hpp"

namespace grader::store {
namespace {

/// Keeps 0.1 + 0.2 equal to 0.3, so that sums print well and fall in the right band.
double rounded(double marks) {
    return std::round(marks * 1e6) / 1e6;
}

/// Results are in the scheme's order unless the rubric has changed since.
const CriterionResult* result_for(const StudentResult& result, const std::string& id,
                                  std::size_t position) {
    if (position < result.criteria.size() && result.criteria[position].id == id) {
        return &result.criteria[position];
    }
    const auto found = std::ranges::find(result.criteria, id, &CriterionResult::id);
    return found == result.criteria.end() ? nullptr : &*found;
}

const Decision* decision_on(const std::string& criterion, const Circumstances& circumstances) {
    const Decision* last = nullptr;
    for (const Decision& decision : circumstances.decisions) {
        const bool outranked = last != nullptr && last->code == circumstances.code &&
                               decision.code != circumstances.code;
        if (!decision.undone && !outranked && is_among(criterion, decision.descent.heirs)) {
            last = &decision;
        }
    }
    return last;
}

/// Full marks stay full and none stay none. Part marks hold only while nothing has changed.
std::optional<double> carried_marks(const Decision& decision, double max, bool another_file) {
    const double marks = decision.marks.value_or(0);
    if (!decision.descent.plain) {
        return std::nullopt;
    }
    if (marks == 0 || marks == decision.descent.out_of) {
        return marks == 0 ? 0 : max;
    }
    if (another_file || decision.descent.out_of != max) {
        return std::nullopt;
    }
    return std::min(marks, max);
}

void apply_decision(CriterionView& view, const StudentResult& result,
                    const Circumstances& circumstances) {
    const Decision* last = decision_on(view.id, circumstances);
    if (last == nullptr || !last->marks) {
        return;
    }
    const bool another_file =
        result.status == Status::marked && last->main_file && *last->main_file != result.main_file;
    const std::optional<double> marks = carried_marks(*last, view.max, another_file);
    view.earned = marks.value_or(0);
    if (!marks) {
        view.returned = *last;
        view.verdict = Verdict::review;
        return;
    }
    view.decision.emplace(*last).marks = marks;
    view.decided = true;
    view.stale = another_file || last->code != circumstances.code;
    view.verdict = view.earned == view.max ? Verdict::earned
                   : view.earned == 0      ? Verdict::lost
                                           : Verdict::partial;
}

/// The last decision on each criterion that has left the rubric.
std::vector<Decision> lapsed_among(const std::vector<Decision>& decisions) {
    std::vector<Decision> lapsed;
    for (const Decision& decision : decisions) {
        if (!decision.undone && decision.descent.heirs.empty()) {
            std::erase_if(lapsed,
                          [&](const Decision& old) { return old.criterion == decision.criterion; });
            if (decision.marks) {
                lapsed.push_back(decision);
            }
        }
    }
    return lapsed;
}

CriterionView criterion_view(const Scheme::Criterion& criterion, const CriterionResult* result,
                             Status status) {
    CriterionView view;
    view.id = criterion.id;
    view.title = criterion.title;
    view.hint = criterion.hint;
    view.hidden = criterion.hidden;
    view.max = criterion.marks;
    if (result == nullptr) {
        view.evidence.message = status == Status::marked
                                    ? "This has not been marked yet: it is new in the rubric."
                                    : "The grader could not mark this, so a teacher decides it.";
        return view;
    }
    view.verdict = view.automatic_verdict = result->verdict;
    view.earned = view.automatic_earned =
        result->verdict == Verdict::earned ? view.max : std::min(result->earned, view.max);
    view.evidence = result->evidence;
    view.faults = result->verdict == Verdict::review ? std::vector<Fault>() : result->faults;
    view.same_fault_as = result->same_fault_as;
    return view;
}

std::vector<SectionView> sections_of(const Scheme& scheme, const StudentResult& result,
                                     const Circumstances& circumstances) {
    std::vector<SectionView> sections;
    std::size_t position = 0;
    for (const Scheme::Section& section : scheme.sections) {
        SectionView sums{.id = section.id, .title = section.title};
        sums.criteria.reserve(section.criteria.size());
        for (const Scheme::Criterion& criterion : section.criteria) {
            CriterionView& own = sums.criteria.emplace_back(criterion_view(
                criterion, result_for(result, criterion.id, position++), result.status));
            apply_decision(own, result, circumstances);
            sums.max = rounded(sums.max + own.max);
            sums.earned = rounded(sums.earned + own.earned);
            if (own.verdict == Verdict::review) {
                sums.pending = rounded(sums.pending + own.max - own.earned);
            }
        }
        sections.push_back(std::move(sums));
    }
    return sections;
}

bool is_marked_by_hand(Status status, const std::vector<SectionView>& sections) {
    bool any = false;
    bool all = true;
    for (const SectionView& section : sections) {
        for (const CriterionView& criterion : section.criteria) {
            any = any || criterion.decided || criterion.returned;
            all = all && criterion.decided;
        }
    }
    return any && (status == Status::missing || (status == Status::error && all));
}

void add_marks(StudentView& view, std::vector<SectionView> sections) {
    if (is_marked_by_hand(view.status, sections)) {
        view.status = Status::marked;
        view.error.clear();
        view.notes.emplace_back("A teacher marked this by hand.");
    }
    if (view.status != Status::marked) {
        view.unmarked_sections = std::move(sections);
        return;
    }
    double total = 0;
    for (const SectionView& section : sections) {
        for (const CriterionView& mark : section.criteria) {
            view.returned = view.returned || mark.returned;
            view.stale = view.stale || mark.stale;
            view.marks.push_back(mark);
        }
        total = rounded(total + section.earned);
        view.pending = rounded(view.pending + section.pending);
    }
    view.total = total;
    view.sections = std::move(sections);
}

/// A rule for a student who was merged into this one holds too, unless this one has their own.
auto rule_for(const auto& rules, const std::string& id, const Circumstances& circumstances) {
    auto found = rules.find(id);
    for (const std::string& former : circumstances.former_ids) {
        found = found == rules.end() ? rules.find(former) : found;
    }
    return found;
}

void find_lateness(StudentView& view, const ClassRules& rules, const Circumstances& circumstances) {
    view.deadline = std::max(rules.deadline, circumstances.own_deadline);
    const auto extension = rule_for(rules.extensions, view.id, circumstances);
    const bool extended = extension != rules.extensions.end();
    if (extended && extension->second.until) {
        // An extension never brings a deadline forward.
        view.deadline = std::max(extension->second.until, rules.deadline);
    } else if (extended && rules.deadline) {
        view.deadline = *rules.deadline + extension->second.extra;
    }
    if (view.status == Status::missing) {
        return;
    }
    const auto given = rule_for(rules.times, view.id, circumstances);
    view.handed_in = given == rules.times.end() ? circumstances.handed_in : given->second;
    if (view.deadline && view.handed_in) {
        view.late_by = std::max<Time>(0, *view.handed_in - *view.deadline);
        view.late = view.late_by > 0;
    } else {
        view.late = circumstances.said_late && !extended;
    }
}

double penalty_for(const std::optional<LatePenalty>& rule, Time late_by, double max) {
    if (!rule) {
        return 0;
    }
    const Time periods = rule->period == 0 ? 1 : (late_by + rule->period - 1) / rule->period;
    const double penalty = rule->amount.marks(max) * static_cast<double>(periods);
    return rounded(rule->most ? std::min(penalty, rule->most->marks(max)) : penalty);
}

std::string band_for(const std::vector<Band>& bands, double mark, double max) {
    const Band* best = nullptr;
    for (const Band& band : bands) {
        if (rounded(band.from.marks(max)) <= rounded(mark) &&
            (best == nullptr || band.from.marks(max) > best->from.marks(max))) {
            best = &band;
        }
    }
    return best == nullptr ? "" : best->name;
}

void find_final_mark(StudentView& view, const ClassRules& rules) {
    if (!view.total) {
        return;
    }
    const double total = *view.total;
    const double penalty = view.late ? penalty_for(rules.late_penalty, view.late_by, view.max) : 0;
    const double final_mark = rounded(std::max(0.0, total - penalty));
    view.late_penalty = std::min(penalty, total);
    view.final_mark = final_mark;
    view.band = band_for(rules.bands, final_mark, view.max);
    if (view.band !=
        band_for(rules.bands, std::max(0.0, total + view.pending - penalty), view.max)) {
        view.band.clear();
    }
}

}  // namespace

// Only plain lower-case ids stand alone: some disks take `Ann` and `ann` for one name.
std::string file_stem_of(const std::string& id) {
    static const RE2 plain("[a-z0-9_][a-z0-9_-]{0,59}");
    static const RE2 unsafe(R"(^-|[^\pL\pM\pN_-])");
    if (full_match(id, plain)) {
        return id;
    }
    std::string stem = valid_utf8(id);
    RE2::GlobalReplace(&stem, unsafe, "_");
    stem.resize(std::min<std::size_t>(stem.size(), 60));
    while (!is_utf8(stem)) {
        stem.pop_back();
    }
    return stem + "." + fingerprint(id).substr(0, 8);
}

StudentView view_of(const Scheme& scheme, const StudentResult& result,
                    const Circumstances& circumstances, const ClassRules& rules) {
    StudentView view;
    view.id = result.id;
    view.name = result.name.empty() ? result.id : result.name;
    view.shown_id = rules.anonymous ? alias_of(scheme.id, view.id) : view.id;
    view.shown_name = rules.anonymous ? view.shown_id : view.name;
    view.file_stem = file_stem_of(view.shown_id);
    view.status = result.status;
    view.error = result.error;
    view.language = result.language;
    view.main_file = result.main_file;
    view.other_main_files = result.other_main_files;
    view.notes = result.notes;
    view.isolation = result.isolation;
    view.pictures = result.pictures;
    view.model_pictures = result.model_pictures;
    view.max = scheme.total;
    add_marks(view, sections_of(scheme, result, circumstances));
    view.lapsed_decisions = lapsed_among(circumstances.decisions);
    view.lapsed = !view.lapsed_decisions.empty();
    if (view.total && scheme.advice && *view.total + view.pending < scheme.advice->below) {
        view.advice = scheme.advice->text;
    }
    find_lateness(view, rules, circumstances);
    find_final_mark(view, rules);
    return view;
}

std::string_view name_of(Verdict verdict) {
    switch (verdict) {
    case Verdict::earned:
        return "earned";
    case Verdict::lost:
        return "lost";
    case Verdict::partial:
        return "partial";
    case Verdict::review:
        break;
    }
    return "review";
}

std::string_view name_of(Status status) {
    return status == Status::marked ? "marked" : status == Status::missing ? "missing" : "error";
}

}  // namespace grader::store
