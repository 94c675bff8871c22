#include <fmt/core.h>

#include <algorithm>

#include "grader/authoring/yaml_text.hpp"
#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/web/editor/routes.hpp"

namespace grader::web {
namespace {

using authoring::RubricText;

Response undoable(Draft& draft, const std::string& message,
                  const std::function<void(RubricText&)>& change) {
    const std::int64_t number = draft.edit(change);
    return reply(
        {{"message", message}, {"undo", std::to_string(number)}, {"undo_at", draft.url("undo")}});
}

std::string title_in(const Request& request) {
    return std::string(trim(replace_all(request.field("title"), "\n", " ")));
}

double marks_in(const Request& request) {
    constexpr double most_marks = 1e6;
    const auto marks = parse_number(trim(replace_all(request.field("marks"), ",", ".")));
    if (!marks || *marks < 0 || *marks > most_marks) {
        throw InputError("give the marks as a number, such as 1 or 0.5");
    }
    return *marks;
}

void adopt(RubricText& rubric, const std::string& id, const authoring::Proposal& proposal) {
    for (const authoring::Proposal::Entry& entry : proposal.entries) {
        if (rubric.find({entry.key, entry.name}) == nullptr) {
            rubric.set({entry.key, entry.name}, entry.value);
        }
    }
    rubric.add_check(id, proposal.keys);
}

}  // namespace

const authoring::Proposal* offer_for(const Draft::State& state, const RubricText& rubric,
                                     const std::string& id) {
    const auto found =
        state.advice.proposals.find({id, rubric.text_at(rubric.path_of(id, {"title"}))});
    return found == state.advice.proposals.end() || state.about.declined.contains(id) ||
                   !rubric.checks(id).empty()
               ? nullptr
               : &found->second;
}

Response save_draft_text(const Visit& visit) {
    draft_of(visit)->replace(visit.request.field("was_yaml"), visit.request.field("yaml"));
    return reply({});
}

Response retitle_draft(const Visit& visit) {
    if (const std::string title = title_in(visit.request); !title.empty()) {
        draft_of(visit)->edit(
            [&](RubricText& rubric) { rubric.set({"title"}, authoring::scalar(title)); });
    }
    return reply({});
}

Response change_line(const Visit& visit) {
    const Request& request = visit.request;
    const std::string id = request.field("line");
    draft_of(visit)->edit([&](RubricText& rubric) {
        if (request.field("title") != request.field("was_title") && !title_in(request).empty()) {
            rubric.set_title(id, title_in(request));
        }
        if (request.field("marks") != request.field("was_marks")) {
            rubric.set_marks(id, marks_in(request));
        }
    });
    return reply({});
}

Response add_line(const Visit& visit) {
    const Request& request = visit.request;
    if (title_in(request).empty()) {
        throw InputError("say what earns the marks");
    }
    const std::string section = request.field("section");
    return undoable(*draft_of(visit), "The line was added.", [&](RubricText& rubric) {
        rubric.add_criterion(section.empty() ? "marks" : section, title_in(request),
                             marks_in(request));
    });
}

Response remove_line(const Visit& visit) {
    return undoable(*draft_of(visit), "The line was removed.", [&](RubricText& rubric) {
        rubric.remove_criterion(visit.request.field("line"));
    });
}

Response accept_proposals(const Visit& visit) {
    const auto draft = draft_of(visit);
    const Draft::State state = draft->state();
    const Strings ids = visit.request.all("line");
    return undoable(*draft, "Accepted.", [&](RubricText& rubric) {
        bool any = false;
        for (const std::string& id : ids) {
            if (const authoring::Proposal* offer = offer_for(state, rubric, id)) {
                adopt(rubric, id, *offer);
                any = true;
            }
        }
        if (!any) {
            throw InputError("that is no longer proposed; load this page again");
        }
    });
}

Response decline_proposal(const Visit& visit) {
    draft_of(visit)->note(
        [&](AboutDraft& about) { about.declined.insert(visit.request.field("line")); });
    return reply({});
}

Response add_check(const Visit& visit) {
    const auto draft = draft_of(visit);
    const authoring::Proposal check = chosen_check(visit.request, *draft);
    return undoable(*draft, "The check was added.",
                    [&](RubricText& rubric) { adopt(rubric, visit.request.field("line"), check); });
}

Response remove_check(const Visit& visit) {
    const auto draft = draft_of(visit);
    const std::string id = visit.request.field("line");
    Response response = undoable(*draft, "The check was removed.", [&](RubricText& rubric) {
        const Strings checks = rubric.checks(id);
        const auto found = std::ranges::find_if(checks, [&](const std::string& check) {
            return fingerprint(check) == visit.request.field("check");
        });
        if (found == checks.end()) {
            throw InputError("that check has changed since; load this page again");
        }
        rubric.remove_check(id, static_cast<std::size_t>(found - checks.begin()));
    });
    draft->note([&](AboutDraft& about) { about.declined.insert(id); });
    return response;
}

Response fix_aspect(const Visit& visit) {
    const std::string aspect = visit.request.field("aspect");
    return undoable(
        *draft_of(visit), fmt::format("The {} will not be varied.", aspect),
        [&](RubricText& rubric) { rubric.extend({"fixed"}, authoring::scalar(aspect)); });
}

Response undo_edit(const Visit& visit) {
    draft_of(visit)->undo(whole_number(visit.request.field("batch")).value_or(0));
    return reply({{"message", "Undone."}});
}

}  // namespace grader::web
