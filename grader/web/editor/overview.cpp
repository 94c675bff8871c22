#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/report/pages/evidence.hpp"
#include "grader/web/editor/routes.hpp"
#include "grader/web/library/routes.hpp"

namespace grader::web {
namespace {

using report::draw_prose;

/// Changes whenever something that the pages show does.
std::string stamp_of(const Draft::State& state) {
    const Fairness& fairness = state.fairness;
    return fingerprint(fmt::format("{} {} {} {} {} {}", state.text, state.advice.busy,
                                   state.advice.proposals.size(), fairness.stage, fairness.done,
                                   fairness.steps.size()));
}

Fields fields_of(const Fairness::Worry& worry) {
    return Fields()
        .text("tone", worry.is_grave ? "lost" : "review")
        .text("heading", worry.heading)
        .text("text", draw_prose(worry.text))
        .text("cure", worry.cure)
        .text("aspect", worry.aspect)
        .text("about", worry.line);
}

Fields::List fault_items(const Draft::State& state) {
    Fields::List faults;
    for (const Draft::Fault& fault : state.faults) {
        faults.emplace_back()
            .text("number", fault.line > 0 ? std::to_string(fault.line) : "")
            .text("text", draw_prose(fault.message));
    }
    return faults;
}

std::string steps_in_words(const Fairness& fairness) {
    Strings sentences;
    std::ranges::transform(fairness.steps, std::back_inserter(sentences), &Fairness::Step::text);
    return join(sentences, " ");
}

std::string draw_fairness(const Draft& draft, const Draft::State& state) {
    const Fairness& fairness = state.fairness;
    Fields::List steps;
    for (const Fairness::Step& step : fairness.steps) {
        steps.emplace_back()
            .text("tone", step.tone)
            .text("sign", step.tone == "earned" ? "✓"
                          : step.tone == "lost" ? "✗"
                                                : "i")
            .text("text", draw_prose(step.text));
    }
    Fields::List general;
    Fields::List links;
    Strings linked;
    for (const Fairness::Worry& worry : fairness.worries) {
        if (worry.line.empty()) {
            general.push_back(fields_of(worry));
        } else if (!is_among(worry.line, linked)) {
            linked.push_back(worry.line);
            links.push_back(fields_of(worry).text("anchor", anchor_of(worry.line)));
        }
    }
    Fields::List escapes;
    for (const Fairness::Escape& escape : fairness.escapes) {
        escapes.emplace_back().text("change", draw_prose(escape.change)).text("code", escape.code);
    }
    return draw("editor_fairness",
                Fields()
                    .text("draft", draft.url())
                    .text("stamp", stamp_of(state))
                    .text("stage", fairness.stage)
                    .text("done", std::to_string(fairness.done))
                    .text("total", fairness.total > 0 ? std::to_string(fairness.total) : "")
                    .flag("unsound", !state.faults.empty())
                    .list("steps", steps)
                    .list("general", general)
                    .list("links", links)
                    .list("escapes", escapes));
}

/// The scheme's lines as the page lists them, and what they add up to.
class LineLister {
public:
    explicit LineLister(const Draft::State& state) : state_(state), rubric_(state.text) {}

    void fill(Fields& fields) {
        Fields::List sections;
        const Strings ids = rubric_.criterion_ids();
        for (const std::string& section : rubric_.section_ids()) {
            const std::string number = std::to_string(sections.size());
            Fields::List lines;
            for (const std::string& id : ids) {
                if (rubric_.path_of(id).at(1) == number) {
                    lines.push_back(line_of(id));
                }
            }
            const std::string title = rubric_.text_at({"sections", number, "title"});
            sections.emplace_back()
                .text("section", section)
                .text("heading", title.empty() ? section : title)
                .list("lines", lines);
        }
        fields.list("sections", sections)
            .flag("editable", true)
            .flag("empty", is_empty())
            .text("total", counted(total_, "mark"))
            .number("automatic", automatic_)
            .number("by_hand", total_ - automatic_)
            .text("offers", counted(static_cast<double>(offered_.size()), "line"))
            .list("offered", offered_)
            .list("unchecked", unchecked_)
            .list("partly_checked", partly_checked_);
    }

    std::string title() const { return rubric_.text_at({"title"}); }
    bool is_empty() const {
        const yaml::Node* sections = rubric_.find({"sections"});
        return sections != nullptr && sections->kind == yaml::Node::Kind::list &&
               sections->items.empty();
    }

private:
    /// An earlier line with marks that has the same checks, and the same setting for its runs.
    std::optional<std::string> twin_of(const std::string& id, const Strings& checks) {
        if (checks.empty() || rubric_.text_at(rubric_.path_of(id, {"marks"})) == "0") {
            return std::nullopt;
        }
        std::string key = join(checks, "");
        for (const char* setting : {"files", "args", "chance"}) {
            const yaml::Node* value =
                rubric_.find({"sections", rubric_.path_of(id).at(1), setting});
            key += value == nullptr ? "" : authoring::flow_text(*value);
        }
        const auto [first, is_new] = first_with_.emplace(key, id);
        return is_new ? std::nullopt : std::optional(first->second);
    }

    Fields line_of(const std::string& id) {
        constexpr std::size_t longest_shown_id = 10;  // A longer one was made up for the line.
        constexpr std::size_t letters_in_a_row = 60;  // For a browser that fits no box to its text.
        const std::string marks = rubric_.text_at(rubric_.path_of(id, {"marks"}));
        const Strings own = rubric_.checks(id);
        total_ += parse_number(marks).value_or(0);
        automatic_ += own.empty() ? 0 : parse_number(marks).value_or(0);
        Fields::List checks;
        for (const std::string& check : own) {
            checks.emplace_back()
                .text("words", draw_prose(authoring::check_in_words(check, state_.text)))
                .text("keys", check)
                .text("check", fingerprint(check));
        }
        Fields::List worries;
        for (const Fairness::Worry& worry : state_.fairness.worries) {
            if (worry.line == id) {
                worries.push_back(fields_of(worry));
            }
        }
        if (const auto twin = twin_of(id, own)) {
            worries.push_back(fields_of(
                {id, false, "The same check twice.",
                 fmt::format("Line {} is checked in just this way, so one mistake would cost both.",
                             *twin),
                 "Remove the check from the line that it does not prove."}));
        }
        const authoring::Proposal* offer = offer_for(state_, rubric_, id);
        if (offer != nullptr) {
            offered_.emplace_back().text("id", id);
        }
        const std::string title = rubric_.text_at(rubric_.path_of(id, {"title"}));
        const std::string keys = offer == nullptr ? join(own, "") : offer->keys;
        const Strings unproved = keys.empty() ? Strings{} : authoring::left_unproved(title, keys);
        if (marks != "0" && (keys.empty() || !unproved.empty())) {
            (keys.empty() ? unchecked_ : partly_checked_)
                .emplace_back()
                .text("id", id)
                .text("anchor", anchor_of(id));
        }
        return Fields()
            .text("unproved", in_words(unproved, "or"))
            .text("id", id)
            .text("anchor", anchor_of(id))
            .text("short_id", id.size() <= longest_shown_id ? id : "")
            .text("wording", title.empty() ? id : title)
            .text("rows", std::to_string(title.size() / letters_in_a_row + 1))
            .text("marks", marks)
            .text("offer", offer == nullptr ? "" : draw_prose(offer->sentence))
            .list("checks", checks)
            .list("worries", worries);
    }

    const Draft::State& state_;
    authoring::RubricText rubric_;
    double total_ = 0;
    double automatic_ = 0;
    Fields::List offered_;
    Fields::List unchecked_;
    Fields::List partly_checked_;
    std::map<std::string, std::string> first_with_;
};

}  // namespace

std::string anchor_of(const std::string& id) {
    return "line-" + fingerprint(id).substr(0, 10);
}

Response editor_page(const Visit& visit) {
    const auto draft = draft_of(visit);
    const Draft::State state = draft->state();
    Fields fields;
    std::string title;
    bool is_empty = false;
    try {
        LineLister lister(state);
        lister.fill(fields);
        title = lister.title();
        is_empty = lister.is_empty() && state.faults.size() == 1;
    } catch (const InputError&) {
        title.clear();  // It is not even YAML, and its faults say so.
    }
    Strings model;
    std::ranges::transform(draft->model(), std::back_inserter(model), &File::path);
    title = title.empty() ? "Draft " + draft->name() : title;
    fields.text("draft", draft->url())
        .text("title", title)
        .list("faults", is_empty ? Fields::List() : fault_items(state))
        .list("notes", prose_items(state.about.notes))
        .flag("studying", state.advice.busy)
        .text("failure", draw_prose(state.advice.failure))
        .list("findings", prose_items(state.advice.findings))
        .text("model", join(model, ", "))
        .text("sheet", state.about.sheet)
        .text("for_class", is_among(state.about.class_name, visit.desk.classes.names())
                               ? state.about.class_name
                               : "")
        .text("trial", draw_trial({.draft = draft->name()}, visit.desk.classes.names(),
                                  state.about.class_name))
        .text("fairness", draw_fairness(*draft, state));
    return framed({title, "editor", fields});
}

Response draft_text_page(const Visit& visit) {
    const auto draft = draft_of(visit);
    const Draft::State state = draft->state();
    return framed(
        {"The rubric as text", "editor_text",
         Fields()
             .text("draft", draft->url())
             .text("yaml", state.text)
             .list("faults", fault_items(state))
             .text("trial", draw_trial({.draft = draft->name()}, visit.desk.classes.names(),
                                       state.about.class_name))
             .text("fairness", draw_fairness(*draft, state))});
}

Response draft_summary(const Visit& visit) {
    const auto draft = draft_of(visit);
    const Fairness fairness = draft->fairness();
    Fields::List links;
    for (const Fairness::Worry& worry : fairness.worries) {
        if (worry.is_grave && !worry.line.empty()) {
            links.push_back(fields_of(worry).text("anchor", anchor_of(worry.line)));
        }
    }
    return reply({{"stage", fairness.stage},
                  {"html", draw("editor_summary", Fields()
                                                      .text("draft", draft->url())
                                                      .text("stage", fairness.stage)
                                                      .text("steps", steps_in_words(fairness))
                                                      .list("links", links))}});
}

Response draft_progress(const Visit& visit) {
    const Draft::State state = draft_of(visit)->state();
    return reply({{"stamp", stamp_of(state)}, {"text", fingerprint(state.text)}});
}

}  // namespace grader::web
