#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>
#include <optional>

#include "grader/authoring/learning/lessons.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/report/pages/class_facts.hpp"
#include "grader/report/text/explanation.hpp"
#include "grader/rubric/load.hpp"
#include "grader/web/library/routes.hpp"
#include "grader/web/rubric_choice.hpp"
#include "grader/web/rubric_copy.hpp"

namespace grader::web {
namespace {

using Members = std::map<std::string, std::string>;

struct Lesson {
    std::function<void(authoring::RubricText&)> edit;
    std::string note;
    bool may_cost_marks = false;  ///< So the model answers are marked again first.
};

Version taught(const Classes& classes, const Version& version, const Lesson& lesson) {
    authoring::RubricText text(decode_text(read_file(version.file)));
    lesson.edit(text);
    Version next = rewritten(classes, version, text.text(), lesson.note);
    next.root = version.root;
    if (lesson.may_cost_marks) {
        const Strings faults = faults_of(classes, marking::Marker(next.file));
        if (!faults.empty() &&
            faults.size() > faults_of(classes, marking::Marker(version.file)).size()) {
            throw InputError("the rubric would then fail its own model answer: " + faults.front());
        }
    }
    return next;
}

/// What a lesson adds to a shelf, and which version the class then goes by.
struct Growth {
    std::vector<Version> added;
    fs::path for_class;
};

/// The class takes what other classes have taught its version, but no edit that it has not seen.
/// The newest version learns too, for next year.
Growth growth_of(const Classes& classes, const std::vector<Version>& versions,
                 const store::Record& record, const Lesson& lesson) {
    Growth growth;
    Version base = version_of(classes, record.rubric_path(), "As it was at first");
    if (const auto kept = std::ranges::find(versions, base.name, &Version::name);
        kept == versions.end()) {
        growth.added.push_back(base);
    } else {
        // One that was brought back is older than its place says, and knows less.
        base = *std::find_if(versions.rbegin(), versions.rend(), [&](const Version& one) {
            return one.root == kept->root &&
                   std::ranges::find(versions, one.name, &Version::name) >= kept;
        });
    }
    const Version next = taught(classes, base, lesson);
    growth.for_class = next.file;
    if (next.name != base.name) {
        growth.added.push_back(next);
    }
    if (!versions.empty() && versions.back().root != base.root && !growth.added.empty()) {
        Version newest = versions.back();
        newest.note = fmt::format("Version {} stays the newest", versions.size());
        try {
            growth.added.push_back(taught(classes, newest, lesson));
        } catch (const InputError&) {
            growth.added.push_back(newest);  // It has changed too much to take the lesson.
        }
    }
    return growth;
}

std::string what_moved(const Summaries& before, const Summaries& after) {
    std::map<std::string, double> totals;
    for (const store::StudentSummary& student : before) {
        totals[student.id] = student.total.value_or(0);
    }
    const auto losers = std::ranges::count_if(after, [&](const store::StudentSummary& student) {
        return student.total.value_or(0) < totals[student.id];
    });
    const double settled = report::pending_marks(before) - report::pending_marks(after);
    return (settled > 0 ? fmt::format(" That settles {}.", counted(settled, "mark"))
                        : " It settles no other mark.") +
           (losers > 0 ? fmt::format(" {} lost marks by it: see History.",
                                     counted(static_cast<double>(losers), "student"))
                       : "");
}

/// A large class is followed on its own page. Returns whether the marking is over.
bool mark_by(const Visit& visit, const fs::path& rubric) {
    constexpr std::chrono::seconds patience(20);
    Classes& classes = visit.desk.classes;
    classes.mark(visit.class_name(), rubric, {}, visit.request.uploads);
    return classes.run_of(visit.class_name())->await_end(patience);
}

Members teach(const Visit& visit, const Lesson& lesson) {
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    Classes& classes = visit.desk.classes;
    const auto room = visit.room();
    if (const auto run = classes.run_of(room->name()); run && !run->state().over) {
        throw InputError("this class is being marked; wait for that to finish");
    }
    const std::string id = room->record().scheme().id;
    const std::string earlier = room->record().rubric_path();
    if (std::error_code ignored; !fs::exists(earlier, ignored)) {
        throw InputError("this class's rubric is no longer where it was; drop it in again");
    }
    const std::vector<Version> known = shelf_of(classes, id).value_or(Shelf()).versions;
    const Growth growth = growth_of(classes, known, room->record(), lesson);
    if (growth.for_class == earlier) {
        throw InputError("the rubric knows that already");
    }
    change_shelf(classes, id, [&](std::vector<Version>& versions) {
        versions.insert(versions.end(), growth.added.begin(), growth.added.end());
    });
    const std::size_t count = known.size() + growth.added.size();
    const auto before = room->students();
    Members answer{
        {"message",
         fmt::format("Kept in {}, as version {}.",
                     is_copy(classes, earlier) ? "the rubric" : "the desk’s copy of the rubric",
                     count)},
        {"undo", "0"},
        {"undo_at", room->url(fmt::format("unlearn?from={}&to={}&rubric={}", count, known.size(),
                                          url_encoded(earlier)))}};
    if (mark_by(visit, growth.for_class)) {
        answer["message"] += what_moved(*before, *room->students());
    } else {
        answer["go"] = room->url();
    }
    return answer;
}

struct Words {
    Unknown unknown;
    std::optional<std::string> typed;  ///< At a prompt that is for none of the inputs.
};

Words words_in_form(const Request& request, const std::string& place) {
    const auto field = [&](const std::string& name) {
        return std::string(trim(request.field(name + "-" + place)));
    };
    const std::int64_t kind = whole_number(field("kind")).value_or(-1);
    if (kind < 0 || kind > static_cast<int>(Unknown::Kind::member)) {
        throw InputError("the form is not whole; load the page again");
    }
    const bool is_pause = field("meant") == "(a pause)";
    Words words{{static_cast<Unknown::Kind>(kind), field("words"), is_pause ? "" : field("meant")}};
    if (is_pause || !field("reply").empty()) {
        words.typed = is_pause ? "" : field("reply");
    }
    return words;
}

Lesson lesson_of_words(const std::vector<Words>& all) {
    Strings quoted;
    for (const Words& words : all) {
        if (const std::string quote = "“" + shorten(words.unknown.words, 60) + "”";
            !is_among(quote, quoted)) {
            quoted.push_back(quote);
        }
    }
    const auto edit = [all](authoring::RubricText& rubric) {
        for (const Words& words : all) {
            authoring::learn_words(rubric, words.unknown, words.typed);
        }
    };
    return {edit, "Learnt " + in_words(quoted), std::ranges::any_of(all, [](const Words& words) {
                return words.unknown.kind != Unknown::Kind::wording;
            })};
}

/// Full marks for a wording accept it, which settles only that part of a criterion.
Lesson lesson_of_rulings(const store::Record& record, const std::vector<store::Ruling>& rulings) {
    const std::string id = rulings.front().criterion;
    std::vector<Words> accepted;
    std::vector<rubric::Precedent> precedents;
    for (const store::Ruling& ruling : rulings) {
        const store::StudentView student = record.student(ruling.student);
        const store::CriterionView* criterion = report::find_criterion(student, id);
        const std::optional<store::Entry> entry = record.entry(ruling.student);
        const Files files = record.files(ruling.student);
        if (criterion == nullptr || !entry || files.empty()) {
            continue;
        }
        const std::vector<Unknown>& unknowns = criterion->evidence.unknowns;
        const double share = criterion->max > 0 ? criterion->earned / criterion->max : 1;
        if (share == 1 && rubric::is_about_words(unknowns)) {
            for (const Unknown& one : unknowns) {
                accepted.push_back({{one.kind, authoring::words_to_keep(one), one.meant}});
            }
        } else {
            precedents.push_back(
                rubric::Precedent::about(unknowns, files, entry->result.main_file));
            precedents.back().share = share;
        }
    }
    if (accepted.empty() && precedents.empty()) {
        throw InputError("no work was handed in");
    }
    const Lesson words = lesson_of_words(accepted);
    const auto edit = [=](authoring::RubricText& rubric) {
        words.edit(rubric);
        for (const rubric::Precedent& precedent : precedents) {
            authoring::keep_precedent(rubric, id, precedent);
        }
    };
    return {edit, precedents.empty() ? words.note : "Kept a decision on " + id,
            words.may_cost_marks};
}

}  // namespace

Response learn_unknowns(const Visit& visit) {
    std::vector<Words> all;
    for (const std::string& place : visit.request.all("unknown")) {
        if (Words words = words_in_form(visit.request, place); !words.unknown.words.empty()) {
            all.push_back(std::move(words));
        }
    }
    if (all.empty()) {
        throw InputError("give the words that the rubric is to know");
    }
    return reply(teach(visit, lesson_of_words(all)));
}

Response keep_decisions(const Visit& visit, const std::vector<store::Ruling>& rulings,
                        std::int64_t batch, const std::string& saved) {
    Members answer;
    try {
        answer = teach(visit, lesson_of_rulings(visit.room()->record(), rulings));
    } catch (const InputError& error) {
        answer["message"] = fmt::format("It was not kept in the rubric: {}.", error.what());
    }
    answer["message"] = saved + " " + answer["message"];
    answer["undo"] = std::to_string(batch);
    return reply(answer);
}

Response unlearn(const Visit& visit) {
    const Request& request = visit.request;
    Classes& classes = visit.desk.classes;
    const auto room = visit.room();
    const std::string id = room->record().scheme().id;
    const std::int64_t from = whole_number(request.field("from")).value_or(-1);
    const std::int64_t to = whole_number(request.field("to")).value_or(from + 1);
    if (to > from || std::ssize(shelf_of(classes, id).value_or(Shelf()).versions) != from) {
        throw InputError(
            "the rubric has changed since; bring back an earlier version under Rubrics");
    }
    const fs::path earlier = request.field("rubric");
    const std::vector<Version> kept = shelf_of(classes, id).value_or(Shelf()).versions;
    if (std::error_code absent;
        !fs::is_regular_file(earlier, absent) ||
        std::ranges::count(kept, copy_name(rubric::load(earlier)->scheme), &Version::name) == 0) {
        throw InputError("that is no version of this class's rubric; choose one under Rubrics");
    }
    const bool is_over = mark_by(visit, earlier);
    change_shelf(classes, id, [&](std::vector<Version>& versions) {
        versions.resize(std::min(versions.size(), static_cast<std::size_t>(to)));
    });
    if (const std::int64_t batch = whole_number(request.field("batch")).value_or(0); batch > 0) {
        room->change([&](store::Record& record) {
            record.undo(batch);
            return Strings();
        });
    }
    Members answer{{"message", "Undone: the rubric is as it was."}};
    if (!is_over) {
        answer["go"] = room->url();
    }
    return reply(answer);
}

}  // namespace grader::web
