#include "grader/web/editor/draft.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/authoring/draft.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/web/wording.hpp"

namespace grader::web {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(AboutDraft, file, origin, class_name, sheet, notes,
                                                details, declined)

namespace {

constexpr const char* about_name = "about.json";

std::vector<Draft::Fault> faults_in(const std::string& report, const fs::path& file) {
    static const RE2 placed(R"((?::(\d+):\d+)?: (.*))");
    std::vector<Draft::Fault> faults;
    for (const std::string& line : lines_of(report)) {
        const std::string rest = replace_all(line, file.string(), "");
        std::string number;
        std::string message = rest;
        full_match(rest, placed, &number, &message);
        faults.push_back(
            {static_cast<int>(parse_number(number).value_or(0)),
             in_desk_words(replace_all(message, file.parent_path().string() + "/", ""))});
    }
    return faults;
}

authoring::MarkScheme lines_to_advise_on(const authoring::RubricText& rubric,
                                         const AboutDraft& about) {
    authoring::MarkScheme scheme{.title = rubric.text_at({"title"})};
    for (const std::string& id : rubric.criterion_ids()) {
        const authoring::KeyPath section = {"sections", rubric.path_of(id).at(1)};
        const std::string section_id = rubric.text_at({section[0], section[1], "id"});
        const double marks =
            parse_number(rubric.text_at(rubric.path_of(id, {"marks"}))).value_or(0);
        if (marks == 0) {
            continue;
        }
        if (scheme.sections.empty() || scheme.sections.back().id != section_id) {
            scheme.sections.push_back(
                {section_id, rubric.text_at({section[0], section[1], "title"})});
        }
        scheme.sections.back().lines.push_back(
            {id, rubric.text_at(rubric.path_of(id, {"title"})), marks,
             about.details.contains(id) ? about.details.at(id) : ""});
    }
    return scheme;
}

}  // namespace

bool AboutDraft::exists(const fs::path& folder) {
    std::error_code absent;
    return fs::exists(folder / about_name, absent);
}

AboutDraft AboutDraft::read(const fs::path& folder) {
    try {
        return nlohmann::json::parse(read_file(folder / about_name)).get<AboutDraft>();
    } catch (const nlohmann::json::exception&) {
        throw InputError((folder / about_name).string() +
                         ": this is damaged; drop in the rubric from the folder beside it");
    }
}

void AboutDraft::write(const fs::path& folder) const {
    write_file(folder / about_name,
               nlohmann::json(*this).dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
}

Draft::Draft(fs::path folder)
    : folder_(std::move(folder)), about_(AboutDraft::read(folder_)), file_(folder_ / about_.file) {
    read(decode_text(read_file(file_, yaml::Document::largest_file)));
}

std::string Draft::url(const std::string& page) const {
    return "/drafts/" + name() + (page.empty() ? "" : "/" + page);
}

std::string Draft::text() const {
    const std::scoped_lock lock(mutex_);
    return text_;
}

AboutDraft Draft::about() const {
    const std::scoped_lock lock(mutex_);
    return about_;
}

authoring::MarkScheme Draft::scheme() const {
    const std::scoped_lock lock(mutex_);
    return lines_to_advise_on(authoring::RubricText(text_), about_);
}

Files Draft::model() const {
    const std::scoped_lock lock(mutex_);
    return model_.program.files;
}

void Draft::read(std::string text) {
    text_ = std::move(text);
    faults_.clear();
    try {
        const auto rubric = authoring::load_instead(file_, text_);
        const check::Context& context = rubric->context;
        model_ = {context.references.empty() ? Submission() : context.references.front(),
                  context.files};
        version_ = rubric->scheme.version;
    } catch (const InputError& error) {
        faults_ = faults_in(error.what(), file_);
        version_.clear();
    }
    start_trial();
}

void Draft::start_trial() {
    trial_.want(version_, {.stage = faults_.empty() ? "Starting" : ""},
                [file = file_, sound = faults_.empty() ? text_ : ""](const auto& publish) {
                    if (!sound.empty()) {
                        try_fairness(file, sound, publish);
                    }
                });
}

void Draft::rest() {
    trial_.rest();
    adviser_.rest();
}

Fairness Draft::fairness() {
    const std::scoped_lock lock(mutex_);
    start_trial();
    return trial_.latest();
}

Draft::State Draft::state() {
    const std::scoped_lock lock(mutex_);
    start_trial();
    if (faults_.empty()) {
        const authoring::RubricText rubric(text_);
        if (std::ranges::any_of(rubric.criterion_ids(),
                                [&](const std::string& id) { return rubric.checks(id).empty(); })) {
            adviser_.consider(model_, lines_to_advise_on(rubric, about_));
        }
    }
    return {text_, faults_, about_, adviser_.advice(), trial_.latest()};
}

std::shared_ptr<const authoring::Proposer> Draft::proposer() {
    std::unique_lock lock(mutex_);
    if (!faults_.empty()) {
        throw InputError("the rubric has faults; mend those first");
    }
    const Model studied = model_;
    lock.unlock();
    return adviser_.proposer(studied);
}

void Draft::save(const std::string& text) {
    write_file(file_, text);
    earlier_text_ = text_;
    ++changes_;
    read(text);
}

std::int64_t Draft::edit(const std::function<void(authoring::RubricText&)>& change) {
    const std::scoped_lock lock(mutex_);
    authoring::RubricText rubric(text_);
    change(rubric);
    if (faults_.empty() && !rubric.criterion_ids().empty()) {
        try {
            authoring::load_instead(file_, rubric.text());
        } catch (const InputError& error) {
            throw InputError("nothing was changed, as the rubric would have a fault: " +
                             faults_in(error.what(), file_).front().message);
        }
    }
    save(rubric.text());
    return changes_;
}

void Draft::replace(const std::string& was, const std::string& text) {
    const std::scoped_lock lock(mutex_);
    if (text == text_) {
        return;
    }
    // The page cannot show a control character, so it never sends one back.
    if (printable(was) != printable(text_)) {
        throw InputError(
            "the rubric has been changed in another tab, so this was not saved. Copy what you "
            "typed, and load this page again");
    }
    save(text);
}

void Draft::undo(std::int64_t change) {
    const std::scoped_lock lock(mutex_);
    if (change != changes_ || change == 0) {
        throw InputError("the rubric has changed since, so that can no longer be undone");
    }
    save(std::string(earlier_text_));
}

void Draft::note(const std::function<void(AboutDraft&)>& change) {
    const std::scoped_lock lock(mutex_);
    change(about_);
    about_.write(folder_);
}

}  // namespace grader::web
