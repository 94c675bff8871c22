#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/report/pages/evidence.hpp"
#include "grader/report/pages/listing.hpp"
#include "grader/web/editor/routes.hpp"

// The ways to give a line a check: each is a pane that opens under the line.
namespace grader::web {
namespace {

using authoring::Proposal;
using authoring::Proposer;

Fields::List value_items(const Strings& values) {
    Fields::List items;
    for (const std::string& value : values) {
        items.emplace_back().text("value", value);
    }
    return items;
}

/// Each carries all of itself in its form, so that what is added is what was read.
Fields::List choices_of(const std::vector<Proposal>& proposals, const std::string& title) {
    Fields::List choices;
    for (const Proposal& proposal : proposals) {
        Strings entries;
        for (const Proposal::Entry& entry : proposal.entries) {
            append(entries, {entry.key, entry.name, entry.value});
        }
        choices.emplace_back()
            .text("words", report::draw_prose(proposal.sentence))
            .text("unproved", in_words(authoring::left_unproved(title, proposal.keys), "or"))
            .text("keys", proposal.keys)
            .list("entries", value_items(entries));
    }
    return choices;
}

/// The checks that carry no marks, such as the sheet's examples, may prove a line that does.
std::vector<Proposal> spare_checks(const Draft& draft, const std::string& line) {
    const authoring::RubricText rubric(draft.text());
    std::vector<Proposal> spare;
    for (const std::string& id : rubric.criterion_ids()) {
        if (id != line && rubric.text_at(rubric.path_of(id, {"marks"})) == "0") {
            for (const std::string& check : rubric.checks(id)) {
                spare.push_back({check, rubric.text_at(rubric.path_of(id, {"title"})) + ". " +
                                            authoring::check_in_words(check)});
            }
        }
    }
    return spare;
}

authoring::Showing showing_in(const Request& request) {
    return {request.field("chance"), request.all("typed"), request.all("clicked"),
            request.field("how")};
}

Fields::List screen_of(const authoring::Play& play, const Strings& clicked) {
    Fields::List lines;
    for (const authoring::Play::Turn& turn : play.turns) {
        for (const authoring::Play::Line& line : turn.lines) {
            Fields::List pieces;
            std::string whole;
            for (const authoring::Play::Piece& piece : line.pieces) {
                pieces.emplace_back()
                    .text("text", piece.text)
                    .text("piece", piece.id)
                    .flag("is_figure", piece.text.find_first_of("0123456789") != std::string::npos)
                    .flag("piece_clicked", is_among(piece.id, clicked));
                whole += piece.text;
            }
            lines.emplace_back()
                .text("whole", whole)
                .text("id", line.id)
                .flag("clicked", is_among(line.id, clicked))
                .list("pieces", pieces);
        }
        if (turn.typed) {
            (turn.lines.empty() ? lines.emplace_back() : lines.back())
                .flag("answered", true)
                .text("answer", *turn.typed);
        }
    }
    return lines;
}

void fill_play(Fields& fields, const Request& request, const Proposer& proposer) {
    constexpr int most_usual_answers = 12;
    authoring::Showing showing = showing_in(request);
    const std::string step = request.field("step");
    if (step == "type") {
        for (const std::string& line : split(request.field("next"), ';')) {
            showing.typed.emplace_back(contains(request.field("next"), ";") ? trim(line) : line);
        }
    } else if (step == "back" && !showing.typed.empty()) {
        showing.typed.pop_back();
        showing.clicked.clear();
    } else if (step == "again") {
        showing = {showing.chance};
    }
    authoring::Play play = proposer.play(showing);
    for (int count = 0;
         step == "usual" && count < most_usual_answers && play.waiting && !play.suggestion.empty();
         ++count) {
        showing.typed.push_back(play.suggestion);
        play = proposer.play(showing);
    }
    showing.typed.resize(std::min(showing.typed.size(), play.turns.size() - 1));
    fields.list("screen", screen_of(play, showing.clicked))
        .list("typed", value_items(showing.typed))
        .text("chance", showing.chance.empty() ? proposer.usual_chance() : showing.chance)
        .flag("waiting", play.waiting)
        .flag("end_clicked", is_among("end", showing.clicked))
        .flag("how_right", showing.how == "right")
        .flag("how_any", showing.how == "any")
        .flag("how_only", showing.how == "only")
        .text("suggestion", play.suggestion)
        .text("ending", play.ending);
}

void fill_code(Fields& fields, const Draft& draft, const Proposer& proposer) {
    constexpr std::size_t most_lines = 1000;
    Fields::List parts;
    for (const authoring::Pickable& part : proposer.pickables()) {
        parts.emplace_back()
            .text("name", part.name)
            .text("kind", part.kind)
            .text("at", std::to_string(part.line) + ":" + part.file);
    }
    Fields::List files;
    for (const File& file : draft.model()) {
        Fields::List lines;
        Strings code = report::is_listable(file) ? lines_of(file.content) : Strings();
        code.resize(std::min(code.size(), most_lines));
        for (const std::string& line : code) {
            const std::string number = std::to_string(lines.size() + 1);
            lines.emplace_back()
                .text("code", trim(line).empty() ? "" : line)
                .text("at", number + ":" + file.path);
        }
        files.emplace_back().text("path", file.path).list("lines", lines);
    }
    fields.list("parts", parts).list("files", files);
}

Fields::List ready_made_items(const Proposer& proposer, const authoring::SchemeLine& line) {
    Fields::List items;
    for (const authoring::ReadyMade& ready : proposer.ready_made(line)) {
        Fields::List boxes;
        for (const authoring::ReadyMade::Field& field : ready.fields) {
            Fields::List options;
            for (const std::string& choice : field.choices) {
                options.emplace_back().text("choice", choice).flag("chosen", choice == field.value);
            }
            boxes.emplace_back()
                .text("name", field.name)
                .text("label", field.label)
                .text("value", field.value)
                .list("options", options);
        }
        items.emplace_back().text("id", ready.id).text("title", ready.title).list("boxes", boxes);
    }
    return items;
}

}  // namespace

Response show_bench(const Visit& visit) {
    const Request& request = visit.request;
    const auto draft = draft_of(visit);
    const auto proposer = draft->proposer();
    const std::string way = request.field("way");
    const authoring::SchemeLine line{draft->scheme(), request.field("line")};
    const authoring::RubricText rubric(draft->text());
    const std::string title = rubric.text_at(rubric.path_of(line.id, {"title"}));
    const std::string at = request.field("at");
    Fields fields;
    fields.text("draft", draft->url()).text("line", request.field("line"));
    std::string pane = "editor_choices";
    if (way == "play") {
        pane = "editor_play";
        fill_play(fields, request, *proposer);
    } else if (way == "ready") {
        pane = "editor_ready";
        fields.list("ready", ready_made_items(*proposer, line));
    } else if (way == "code" && at.empty()) {
        pane = "editor_code";
        fill_code(fields, *draft, *proposer);
    } else if (way == "code") {
        const std::size_t colon = at.find(':');
        const long number = whole_number(at.substr(0, colon)).value_or(0);
        fields.flag("picked", true)
            .list("choices",
                  choices_of(proposer->from_source(at.substr(colon + 1), number, line), title));
    } else {
        std::vector<Proposal> proposals = proposer->suggest(line);
        std::ranges::copy(spare_checks(*draft, request.field("line")),
                          std::back_inserter(proposals));
        fields.list("choices", choices_of(proposals, title));
    }
    return reply({{"html", draw(pane, fields)}});
}

Proposal chosen_check(const Request& request, Draft& draft) {
    const std::string way = request.field("way");
    Proposal check{request.field("keys"), "choose a check"};
    const authoring::SchemeLine line{draft.scheme(), request.field("line")};
    if (way == "play") {
        check = draft.proposer()->from_play(showing_in(request), line);
    } else if (way == "ready") {
        const std::string prefix = "box-";
        std::map<std::string, std::string> boxes;
        for (const auto& [name, value] : request.fields) {
            if (name.starts_with(prefix)) {
                boxes[name.substr(prefix.size())] = value;
            }
        }
        check = draft.proposer()->from_ready_made(request.field("ready"), boxes, line);
    } else {
        const Strings parts = request.all("entry");
        for (std::size_t index = 0; index + 2 < parts.size(); index += 3) {
            check.entries.push_back({parts[index], parts[index + 1], parts[index + 2]});
        }
    }
    if (check.keys.empty()) {
        throw InputError(check.sentence);
    }
    return check;
}

}  // namespace grader::web
