#include "grader/web/desk.hpp"

#include <algorithm>

#include "grader/base/assets.hpp"
#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/web/editor/routes.hpp"
#include "grader/web/library/routes.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"
#include "grader/web/wording.hpp"

namespace grader::web {
namespace {

struct Route {
    bool post;
    std::string_view path;  ///< `*` stands for any one part.
    Response (*handle)(const Visit&);
};

Response serve_asset(const Visit& visit) {
    static const std::map<fs::path, std::string> types = {{".css", "text/css; charset=utf-8"},
                                                          {".js", "text/javascript; charset=utf-8"},
                                                          {".svg", "image/svg+xml"}};
    const std::string& name = visit.request.path.back();
    const auto type = types.find(fs::path(name).extension());
    for (const std::string folder : {"web/assets/", "report/pages/assets/"}) {
        if (type != types.end() && all_assets().contains(folder + name)) {
            return {.body = std::string(asset(folder + name)), .type = type->second};
        }
    }
    throw NotFound("There is no such file.");
}

constexpr bool by_get = false;
constexpr bool by_post = true;

constexpr Route routes[] = {
    {by_get, "assets/*", serve_asset},
    {by_get, "classes", start_page},
    {by_post, "classes", start_class},
    {by_get, "classes/*", class_page},
    {by_post, "classes/*/rename", rename_class},
    {by_post, "classes/*/delete", delete_class},
    {by_post, "classes/*/backup", restore_backup},
    {by_post, "deleted/*/restore", restore_class},
    {by_post, "deleted/*/erase", erase_class},
    {by_get, "classes/*/progress", marking_progress},
    {by_post, "classes/*/stop", stop_marking},
    {by_get, "classes/*/mark", mark_again_page},
    {by_post, "classes/*/mark", mark_again},
    {by_get, "classes/*/students/*", student_page},
    {by_get, "classes/*/students/*/file", student_file},
    {by_post, "classes/*/students/*/decision", decide_for_student},
    {by_post, "classes/*/students/*/comment", comment_on_student},
    {by_post, "classes/*/students/*/line-comment", comment_on_line},
    {by_get, "classes/*/students/*/correct", correction_page},
    {by_post, "classes/*/students/*/times", set_student_times},
    {by_post, "classes/*/students/*/main-file", choose_main_file},
    {by_post, "classes/*/students/*/play", play_answer},
    {by_post, "classes/*/correction", correct},
    {by_get, "classes/*/unclaimed", unclaimed_page},
    {by_get, "classes/*/history", history_page},
    {by_post, "classes/*/bank", change_bank},
    {by_get, "classes/*/review", review_page},
    {by_post, "classes/*/review", decide_question},
    {by_post, "classes/*/everyone", decide_for_everyone},
    {by_post, "classes/*/undo", undo_decision},
    {by_get, "classes/*/similar", similar_page},
    {by_post, "classes/*/similar", compare_again},
    {by_get, "classes/*/similar/pair", pair_page},
    {by_get, "classes/*/finish", finish_page},
    {by_get, "classes/*/print", print_page},
    {by_post, "classes/*/gradebook", fill_gradebook},
    {by_post, "classes/*/moodle-feedback", make_moodle_feedback},
    {by_get, "classes/*/downloads/*", download},
    {by_get, "classes/*/words", words_page},
    {by_post, "classes/*/learn", learn_unknowns},
    {by_post, "classes/*/unlearn", unlearn},
    {by_post, "trial", try_on_class},
    {by_get, "rubrics", library_page},
    {by_post, "rubrics", add_rubric},
    {by_get, "rubrics/*", shelf_page},
    {by_post, "rubrics/*/copy", duplicate_rubric},
    {by_post, "rubrics/*/bring-back", bring_back_version},
    {by_post, "rubrics/*/remove", remove_rubric},
    {by_get, "rubrics/*/export", export_rubric},
    {by_get, "rubrics/*/handout", hand_out_rubric},
    {by_get, "drafts", setting_page},
    {by_post, "drafts", start_draft},
    {by_post, "drafts/open", open_draft},
    {by_get, "drafts/*", editor_page},
    {by_get, "drafts/*/progress", draft_progress},
    {by_get, "drafts/*/summary", draft_summary},
    {by_get, "drafts/*/text", draft_text_page},
    {by_post, "drafts/*/text", save_draft_text},
    {by_post, "drafts/*/title", retitle_draft},
    {by_post, "drafts/*/line", change_line},
    {by_post, "drafts/*/add-line", add_line},
    {by_post, "drafts/*/remove-line", remove_line},
    {by_post, "drafts/*/accept", accept_proposals},
    {by_post, "drafts/*/decline", decline_proposal},
    {by_post, "drafts/*/bench", show_bench},
    {by_post, "drafts/*/add-check", add_check},
    {by_post, "drafts/*/remove-check", remove_check},
    {by_post, "drafts/*/fixed", fix_aspect},
    {by_post, "drafts/*/undo", undo_edit},
    {by_post, "drafts/*/model", replace_model},
    {by_post, "drafts/*/use", use_draft},
    {by_post, "drafts/*/delete", delete_draft},
};

bool leads_to(const Route& route, const Request& request) {
    return route.post == request.post &&
           std::ranges::equal(split(route.path, '/'), request.path,
                              [](const std::string& wanted, const std::string& part) {
                                  return wanted == "*" || wanted == part;
                              });
}

}  // namespace

Desk::Desk(const fs::path& folder) : state_(std::make_unique<DeskState>(folder)) {}

Desk::~Desk() = default;

Response Desk::answer(const Request& request) {
    if (request.path.empty()) {
        // No redirect: the first visit may come from a client that keeps no cookies.
        const std::string given = state_->classes.given_class();
        return answer({.path = given.empty() ? Strings{"classes"} : Strings{"classes", given}});
    }
    for (const Route& route : routes) {
        if (leads_to(route, request)) {
            try {
                return route.handle({request, *state_});
            } catch (const intake::Refusal& refusal) {
                throw InputError(in_desk_words(refusal));
            } catch (const InputError& error) {
                throw InputError(in_desk_words(error.what()));
            }
        }
    }
    throw NotFound("There is no such page.");
}

int Desk::usual_port() const {
    // Under the range from which the system hands out free ports.
    const std::string digits = fingerprint(state_->classes.folder().string()).substr(0, 6);
    return 20'000 + std::stoi(digits, nullptr, 16) % 10'000;
}

std::string Desk::apology(const std::string& message, bool has_key) const {
    return draw_apology(message, has_key);
}

}  // namespace grader::web
