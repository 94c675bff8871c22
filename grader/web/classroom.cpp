#include "grader/web/classroom.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/report/pages/overview.hpp"

namespace grader::web {
namespace {

constexpr std::size_t most_to_read_singly = 200;

Summaries in_name_order(Summaries students) {
    std::multimap<std::string, std::size_t> places;
    for (const store::StudentSummary& student : students) {
        places.emplace(fold_case(student.shown_name), places.size());
    }
    Summaries sorted;
    sorted.reserve(students.size());
    for (const auto& [name, place] : places) {
        sorted.push_back(std::move(students[place]));
    }
    return sorted;
}

}  // namespace

std::string class_url(const std::string& name) {
    return "/classes/" + url_encoded(name) + "/";
}

Classroom::Classroom(std::string name, const fs::path& folder)
    : name_(std::move(name)), record_(folder), redrawer_(folder) {
    // A desk that was killed may have saved decisions that it never drew.
    std::error_code ignored;
    if (!record_.coverage().unfinished &&
        fs::last_write_time(folder / "marks.db", ignored) >
            fs::last_write_time(folder / "results.json", ignored)) {
        redrawer_.request();
    }
}

std::string Classroom::url(const std::string& page) const {
    return class_url(name_) + page;
}

void Classroom::change(const std::function<Strings(store::Record&)>& edit) {
    std::int64_t before = 0;
    std::int64_t after = 0;
    std::map<std::string, store::StudentSummary> changed;
    record_.together([&] {
        before = record_.change_count();
        const Strings ids = edit(record_);
        after = record_.change_count();
        if (ids.size() <= most_to_read_singly) {
            for (const std::string& id : ids) {
                changed[id] = static_cast<store::StudentSummary>(record_.student(id));
            }
        }
    });
    // In a large class, reading everyone again would slow each key press of the review.
    if (!changed.empty()) {
        students_.amend(before, after, [&](Summaries& students) {
            for (store::StudentSummary& student : students) {
                if (const auto fresh = changed.find(student.id); fresh != changed.end()) {
                    student = fresh->second;
                }
            }
        });
    }
    redrawer_.request();
}

void Classroom::hide_names(const Strings& names) {
    const std::int64_t before = record_.change_count();
    record_.hide_names(names);
    if (record_.change_count() != before) {
        redrawer_.request();
    }
}

std::shared_ptr<const Summaries> Classroom::students() {
    return students_.get(record_.change_count(),
                         [&] { return in_name_order(record_.summaries()); });
}

store::StudentSummary Classroom::student(const std::string& file_stem) {
    const auto all = students();
    const auto found = std::ranges::find(*all, file_stem, &store::StudentSummary::file_stem);
    if (found == all->end()) {
        throw NotFound("This class has no such student.");
    }
    return *found;
}

std::shared_ptr<const std::string> Classroom::overview() {
    const std::int64_t version = record_.change_count();
    return overview_.get(version, [&] {
        report::ClassFacts facts = report::gather_facts(record_);
        std::string html = report::draw_overview(record_, facts, {url("students/"), ""});
        students_.set(version, in_name_order(std::move(facts.students)));
        return html;
    });
}

std::vector<Question> Classroom::questions() {
    return queue_.questions(record_, *students());
}

std::shared_ptr<const store::RubricDoubts> Classroom::rubric_doubts() {
    return rubric_doubts_.get(record_.change_count(),
                              [&] { return store::doubt_the_rubric(record_); });
}

std::shared_ptr<const ClassComparison> Classroom::comparison(const similarity::Options& options) {
    const std::string basis =
        fmt::format("{} {} {} {}", record_.change_count(), options.min_score,
                    join({options.starter.begin(), options.starter.end()}, "\n"),
                    join({options.earlier.begin(), options.earlier.end()}, "\n"));
    return comparison_.get(static_cast<std::int64_t>(std::hash<std::string>()(basis)),
                           [&] { return ClassComparison(record_, options); });
}

}  // namespace grader::web
