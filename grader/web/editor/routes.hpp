#pragma once

#include "grader/web/editor/draft.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"

/// The rubric editor. A request whose path starts `drafts/NAME` has a draft.
namespace grader::web {

inline std::shared_ptr<Draft> draft_of(const Visit& visit) {
    return visit.desk.drafts.open(visit.request.path.at(1));
}

// setting.cpp
Response setting_page(const Visit& visit);
Response start_draft(const Visit& visit);
Response open_draft(const Visit& visit);
Response replace_model(const Visit& visit);
Response use_draft(const Visit& visit);
Response delete_draft(const Visit& visit);
/// Starts trying a rubric that the form brought, now at `file`, and returns a notice that follows
/// the trial; nothing if the form brought none.
std::string try_dropped_rubric(const Visit& visit, const fs::path& file);
/// The same notice, if this desk has lately tried the rubric.
std::string draw_recent_trial(const Visit& visit, const fs::path& file);

// overview.cpp
Response editor_page(const Visit& visit);
Response draft_text_page(const Visit& visit);
Response draft_progress(const Visit& visit);
Response draft_summary(const Visit& visit);
/// The id of a criterion's place on the page.
std::string anchor_of(const std::string& id);

// edits.cpp
Response save_draft_text(const Visit& visit);
Response retitle_draft(const Visit& visit);
Response change_line(const Visit& visit);
Response add_line(const Visit& visit);
Response remove_line(const Visit& visit);
Response accept_proposals(const Visit& visit);
Response decline_proposal(const Visit& visit);
Response add_check(const Visit& visit);
Response remove_check(const Visit& visit);
Response fix_aspect(const Visit& visit);
Response undo_edit(const Visit& visit);
/// The proposal that is on offer for a line; null unless it is by hand.
const authoring::Proposal* offer_for(const Draft::State& state, const authoring::RubricText& rubric,
                                     const std::string& id);

// bench.cpp
Response show_bench(const Visit& visit);
/// The check that a form of the bench asks for. Throws InputError, with the cure, if there is none.
authoring::Proposal chosen_check(const Request& request, Draft& draft);

}  // namespace grader::web
