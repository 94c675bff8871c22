#include "grader/web/classroom.hpp"

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/report/pages/overview.hpp"

namespace grader::web {

std::string class_url(const std::string& name) {
    return "/classes/" + url_encoded(name) + "/";
}

Classroom::Classroom(std::string name, const fs::path& folder)
    : name_(std::move(name)), record_(folder), redrawer_(folder) {
    // A desk that was killed may have saved decisions that it never drew.
    std::error_code ignored;
    if (!record_.coverage().unfinished && fs::last_write_time(folder / "marks.db", ignored) >
                                              fs::last_write_time(folder / "results.json", ignored)) {
        redrawer_.request();
    }
}

std::string Classroom::url(const std::string& page) const {
    return class_url(name_) + page;
}

void Classroom::change(const std::function<void(store::Record&)>& edit) {
    record_.together([&] { edit(record_); });
    redrawer_.request();
}

std::shared_ptr<const Summaries> Classroom::students() {
    return students_.get(record_.change_count(), [&] {
        std::multimap<std::string, store::StudentSummary> by_name;
        for (store::StudentSummary& student : record_.summaries()) {
            std::string name = fold_case(student.shown_name);
            by_name.emplace(std::move(name), std::move(student));
        }
        Summaries sorted;
        for (auto& [name, student] : by_name) {
            sorted.push_back(std::move(student));
        }
        return sorted;
    });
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
    return overview_.get(record_.change_count(),
                         [&] { return report::draw_overview(record_, {url("students/"), ""}); });
}

std::vector<Question> Classroom::questions() {
    return queue_.questions(record_, *students());
}

std::shared_ptr<const similarity::Comparison> Classroom::comparison() {
    const std::scoped_lock lock(basis_mutex_);
    return comparison_.get(record_.change_count(), [&] {
        return similarity::Comparison(record_.folder(), basis_.options);
    });
}

ComparisonBasis Classroom::comparison_basis() const {
    const std::scoped_lock lock(basis_mutex_);
    return basis_;
}

void Classroom::compare_with(ComparisonBasis basis) {
    const std::scoped_lock lock(basis_mutex_);
    const std::int64_t version = record_.change_count();
    comparison_.set(version, similarity::Comparison(record_.folder(), basis.options));
    basis_ = std::move(basis);
}

}  // namespace grader::web
