#include "grader/authoring/propose/talk/clicks.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "grader/authoring/propose/talk/games.hpp"
#include "grader/authoring/propose/talk/inputs.hpp"
#include "grader/authoring/propose/talk/parts.hpp"
#include "grader/authoring/propose/talk/results.hpp"
#include "grader/authoring/propose/talk/scenes.hpp"
#include "grader/text/tokens.hpp"

namespace grader::authoring::proposing {
namespace {

/// Ids are "TURN-LINE" and "TURN-LINE-TOKEN".
struct Click {
    std::size_t turn = 0;
    std::string line;
    text::Tokens tokens;  ///< Those that were clicked; none for the whole line.
    bool is_question = false;
};

std::vector<Click> read_clicks(const Run& run, const Strings& clicked) {
    std::vector<Click> clicks;
    for (std::size_t turn = 0; turn < run.stops.size(); ++turn) {
        const Stop& stop = run.stops[turn];
        const Strings lines = lines_of(stop.text);
        for (std::size_t at = 0; at < lines.size(); ++at) {
            const std::string id = fmt::format("{}-{}", turn, at);
            const text::Tokens tokens = text::reduce_with_thousands(lines[at]);
            const Strings said = stop.said();
            const auto own = std::ranges::find_if(said, [&](auto& one) {
                return lines[at] == one || (at + 1 == lines.size() && lines[at].starts_with(one));
            });
            Click click{turn, own == said.end() ? lines[at] : *own, {}, own == said.end()};
            for (std::size_t index = 0; index < tokens.size(); ++index) {
                if (is_among(fmt::format("{}-{}", id, index), clicked)) {
                    click.tokens.push_back(tokens[index]);
                }
            }
            if (!click.tokens.empty() || is_among(id, clicked)) {
                clicks.push_back(std::move(click));
            }
        }
    }
    return clicks;
}

Run cut_short(Run run, std::size_t turns) {
    if (turns < run.typed.size()) {
        run.typed.resize(turns);
        run.stops.resize(turns + 1);
        run.ending = Run::Ending::waiting;
    }
    return run;
}

class Shower {
public:
    Shower(Runner& runner, Talk talk, Run run, const Title& title, std::string how)
        : runner_(runner),
          code_(runner.code()),
          talk_(std::move(talk)),
          run_(std::move(run)),
          title_(title),
          how_(std::move(how)) {}

    Ideas ideas(const Strings& clicked) {
        const std::vector<Click> clicks = read_clicks(run_, clicked);
        learn_questions();
        std::map<std::size_t, std::vector<Click>> by_end;
        std::set<std::size_t> complaints;
        bool has_refusal = false;

        Strings asked_for;
        Strings opening;
        for (const Click& click : clicks) {
            Strings numbers = pieces_of(click);
            std::erase_if(numbers, [](const std::string& one) { return !parse_number(one); });
            if (click.turn == 0 && !asked_.empty() && !numbers.empty() &&
                !(click.is_question && click.tokens.empty())) {
                append(opening, numbers);
            } else if (click.turn > 0 && is_refused(click.turn - 1)) {
                has_refusal = true;
                if (!click.is_question && title_.is_about("complaint")) {
                    complaints.insert(asked_[click.turn - 1]);
                }
            } else if (click.is_question && click.tokens.empty() && click.turn < asked_.size() &&
                       run_.stops[click.turn].question.menu.empty()) {
                add_once(asked_for, talk_.inputs[asked_[click.turn]].name);
            } else if (click.turn <= std::min(run_.typed.size(), asked_.size())) {
                by_end[end_of_round(click.turn)].push_back(click);
            }
        }
        if (clicks.empty()) {
            Idea idea = refusals({});
            idea = idea.parts.empty() ? ending() : idea;
            idea.is_whole = true;
            return {idea};
        }
        Idea general = has_refusal ? refusals(complaints) : Idea{};
        general.is_whole = true;
        if (!opening.empty()) {
            general.add(idea_of(talk_, {opens_with(talk_, opening_of(talk_, run_), opening)}));
        }
        if (is_among("end", clicked)) {
            general.add(ending());
        }
        if (!asked_for.empty()) {
            general.add(idea_of(talk_, {conversation(talk_, scene_at(run_.typed.size()),
                                                     {"asks: " + flow_values(asked_for)})}));
        }
        Idea literal = general;
        for (const auto& [end, own] : by_end) {
            general.add(shown_in(end, own));
            Strings texts;
            for (const Click& click : own) {
                append(texts, pieces_of(click));
            }
            literal.add(idea_of(
                talk_, {conversation(talk_, scene_at(end), {"shows: " + flow_values(texts)})}));
        }
        return {general, literal};
    }

private:
    void learn_questions() {
        for (std::size_t tries = 0; tries <= run_.typed.size(); ++tries) {
            asked_ = inputs_asked(talk_, code_, run_);
            if (asked_.size() >= run_.typed.size()) {
                return;
            }
            learn_input(runner_, talk_, cut_short(run_, asked_.size()));
        }
    }

    bool is_refused(std::size_t turn) const { return was_refused(talk_, code_, run_, turn); }

    std::size_t end_of_round(std::size_t turn) const {
        while (turn < std::min(run_.typed.size(), asked_.size()) &&
               !talk_.starts_round(asked_, turn) &&
               !(turn > 0 && talk_.inputs[asked_[turn]].is_aside &&
                 talk_.inputs[asked_[turn]].value_of(run_.typed[turn]) == "yes")) {
            ++turn;
        }
        return turn;
    }

    /// Without the values that were refused on the way, which are another criterion's business.
    Scene scene_at(std::size_t turns) const {
        Strings lines;
        for (std::size_t turn = 0; turn < turns; ++turn) {
            if (!is_refused(turn) || title_.is_about("ignoring")) {
                lines.push_back(run_.typed[turn]);
            }
        }
        const Run run = lines.size() == turns ? run_ : runner_.run(run_.chance, lines);
        Scene scene = scene_of(talk_, code_, run, std::min(lines.size(), run.typed.size()));
        if (scene.typed.empty() && !asked_.empty()) {
            scene.lines = lines_of(run.stops.front().text);
        }
        return scene;
    }

    /// Just the values that were typed for each input that refused one. With `complaints`, the
    /// inputs whose refusal must be told.
    Idea refusals(const std::set<std::size_t>& complaints) const {
        Idea idea;
        for (std::size_t index = 0; index < talk_.inputs.size(); ++index) {
            Strings accepts;
            Strings refuses;
            for (std::size_t turn = 0; turn < std::min(run_.typed.size(), asked_.size()); ++turn) {
                if (asked_[turn] == index) {
                    add_once(is_refused(turn) ? refuses : accepts,
                             talk_.inputs[index].value_of(run_.typed[turn]));
                }
            }
            if (!refuses.empty()) {
                idea.add(validation_of(talk_, index, accepts, refuses, complaints.contains(index)));
            }
        }
        return idea;
    }

    /// It stops here, or asks for more, as the model does.
    Idea ending() {
        Strings names;
        for (const std::size_t index : asked_) {
            if (!talk_.inputs[index].is_aside) {
                add_once(names, talk_.inputs[index].name);
            }
        }
        if (names.empty()) {
            return {};
        }
        talk_.scenes.push_back(scene_at(run_.typed.size()));
        const Scene& scene = talk_.scenes.back();
        const bool has_rounds = std::ranges::any_of(asked_, [&](auto one) {
            return talk_.inputs[one].repeats || talk_.inputs[one].is_aside;
        });
        const bool stops = run_.is_over() || talk_.inputs[asked_.back()].is_aside;
        Idea idea = idea_of(
            talk_, {conversation(talk_, scene,
                                 {!has_rounds || run_.typed.empty() ? "asks: " + flow_values(names)
                                  : stops                           ? "stops: true"
                                          : "asks_again: " + talk_.inputs[asked_.back()].name})});
        if (has_rounds && stops && run_.typed.back() != talk_.inputs[asked_.back()].ender) {
            Cases(talk_, code_).note_path(idea, scene);
        }
        return idea;
    }

    /// Words that were clicked side by side are one phrase.
    static Strings pieces_of(const Click& click) {
        Strings pieces;
        const text::Tokens all = text::reduce_with_thousands(click.line);
        std::optional<std::size_t> end;
        for (const text::Token& token : click.tokens.empty() ? all : click.tokens) {
            const bool is_word = token.kind == text::Token::Kind::word;
            if (token.end > click.line.size() || token.kind == text::Token::Kind::symbol) {
                continue;
            }
            const std::string own =
                is_word ? click.line.substr(token.begin, token.end - token.begin) : token.text;
            if (is_word && end && *end + 1 == token.begin) {
                pieces.back() += " " + own;
            } else {
                pieces.push_back(own);
            }
            end = is_word ? std::optional(token.end) : std::nullopt;
        }
        return pieces;
    }

    /// A run that differs in its last value or its draw, and does not give this line.
    const Scene* contrast_for(const Cases& cases, const Scene& scene, const std::string& line) {
        const std::string wording = text::wording_of(line);
        return cases.nearest(scene, [&](const Scene& other) { return !other.says(wording); });
    }

    /// Runs with each other sort of value in the last place, so that a contrast is near.
    void add_neighbours(const Scene& scene) {
        if (scene.typed.empty()) {
            return;
        }
        Strings lines;
        for (const auto& one : scene.typed) {
            lines.push_back(one.second);
        }
        add_scenes(talk_, code_, runner_.run(scene.chance, lines));
        for (const Strings& sort : talk_.inputs[scene.typed.back().first].sorts) {
            lines.back() = sort.front();
            add_scenes(talk_, code_, runner_.run(scene.chance, lines));
        }
    }

    struct Wanted {
        Strings values;   ///< Labelled numbers.
        Strings pieces;   ///< Words and numbers that speak for themselves.
        Strings remarks;  ///< Lines.
        std::vector<Strings> rows;
    };

    bool is_data(const Scene& scene, const std::string& piece) const {
        return std::ranges::count(scene.chance, lower(piece), lower) > 0 ||
               std::ranges::any_of(scene.typed, [&](const auto& one) {
                   return lower(talk_.inputs[one.first].value_of(one.second)) == lower(piece);
               });
    }

    void read_click(Wanted& wanted, const Cases& cases, const Scene& scene, const Click& click) {
        const auto place = std::ranges::find(scene.lines, click.line);
        const auto line = static_cast<std::size_t>(place - scene.lines.begin());
        const bool is_whole = click.tokens.empty();
        Strings pieces;
        Strings values;
        bool has_wording = false;
        for (const Sight& sight : scene.sights) {
            const Value* value = talk_.value_called(sight.value);
            const bool is_result = value != nullptr && value->is_result;
            const bool is_clicked =
                std::ranges::any_of(click.tokens, [&](const text::Token& token) {
                    return token.kind == text::Token::Kind::number &&
                           token.begin <= sight.place + 1 && sight.place < token.end;
                });
            if (sight.line == line &&
                (is_clicked ||
                 (is_whole && (is_result || !sight.echoes.empty() || sight.is_draw)))) {
                const bool is_labelled = value != nullptr &&
                                         &sight == scene.sight_of(sight.value) &&
                                         (is_result || (!sight.is_draw && sight.echoes.empty()));
                (is_labelled ? values : pieces).push_back(is_labelled ? sight.value : sight.text);
            }
        }
        const std::string result =
            result_in(click.line, contrast_for(cases, scene, click.line), title_);
        const bool has_no_sight = values.empty() && pieces.empty();
        for (const std::string& piece :
             is_whole ? split(text::wording_of(click.line), ' ') : pieces_of(click)) {
            const bool is_computed = std::ranges::none_of(
                code_.texts, [&](auto& own) { return contains(lower(own), lower(piece)); });
            if (parse_number(piece) ? has_no_sight
                                    : is_data(scene, piece) || is_computed ||
                                          (!is_whole && (click.is_question || !result.empty()))) {
                pieces.insert(pieces.begin(), piece);
            } else if (!parse_number(piece)) {
                has_wording = true;
            }
        }
        const bool has_meaning = meaning_of(click.line) != "something";
        if (is_whole && pieces.empty() && values.empty() && !result.empty() &&
            !result.starts_with('{')) {
            pieces.push_back(result);
        }
        if (has_wording && ((values.empty() && pieces.empty()) ||
                            (has_meaning && (!is_whole || !title_.is_about("counts"))))) {
            wanted.remarks.push_back(click.line);
            // The number in "Well done, 3 guesses" has a mark of its own.
            if (is_whole && !title_.is_about("showing")) {
                return;
            }
        }
        append(wanted.values, values);
        append(wanted.pieces, pieces);
        if (values.empty() && pieces.size() > 1) {
            wanted.rows.push_back(pieces);
        }
    }

    /// What was clicked here must not be shown or said in the rounds before.
    Idea not_before(const Scene& scene, const Wanted& wanted) const {
        Idea idea = idea_of(talk_, {});
        for (const Scene* earlier = &scene; earlier->before && idea.parts.size() < 2;) {
            earlier = &talk_.scenes[*earlier->before];
            Strings keys;
            if (!wanted.pieces.empty()) {
                keys.push_back("never_shows: " + flow_values(wanted.pieces));
            }
            if (!wanted.remarks.empty() && meaning_of(wanted.remarks.front()) != "something") {
                keys.push_back("never_says: " + meaning_of(wanted.remarks.front()));
            }
            if (!keys.empty()) {
                idea.parts.push_back(conversation(talk_, *earlier, keys));
            }
        }
        return idea;
    }

    Idea shown_in(std::size_t turns, const std::vector<Click>& clicks) {
        Scene made = scene_at(turns);
        add_neighbours(made);
        const auto known = std::ranges::find_if(talk_.scenes, [&](const Scene& other) {
            return other.typed == made.typed && other.chance == made.chance;
        });
        made.before = known == talk_.scenes.end() ? std::nullopt : known->before;
        talk_.scenes.push_back(std::move(made));
        name_values(talk_, code_);
        const Scene& scene = talk_.scenes.back();
        const Cases cases(talk_, code_);
        Wanted wanted;
        Strings masks;
        for (const Click& click : clicks) {
            if (const std::string mask = mask_in(click.line, scene); !mask.empty()) {
                masks = {"masked: " + mask};
            } else {
                read_click(wanted, cases, scene, click);
            }
        }
        const bool any = how_ == "any" || (how_.empty() && wants_only_showing(title_));
        Idea idea = idea_of(talk_, {});
        for (const std::string& value : wanted.values) {
            const bool is_a_score = !any && talk_.value_called(value)->is_carried &&
                                    !talk_.pools.empty() && !scene.is_over;
            idea.add(is_a_score ? moves_value(talk_, scene, value)
                                : shows_values(talk_, scene, {value}, any));
        }
        // A value that is right rests on the rounds before it.
        if (scene.before && !any && !wanted.values.empty()) {
            cases.note_path(idea, talk_.scenes[*scene.before]);
            idea.rests_on.insert("rounds");
        }
        if (!masks.empty()) {
            idea.parts.push_back(conversation(talk_, scene, masks));
        }
        if (wanted.rows.size() > 1) {
            Strings rows;
            std::ranges::transform(wanted.rows, std::back_inserter(rows), flow_values);
            idea.parts.push_back(conversation(talk_, scene, {"rows: " + flow_list(rows)}));
        } else if (!wanted.pieces.empty()) {
            idea.parts.push_back(
                conversation(talk_, scene, {"shows: " + flow_values(wanted.pieces)}));
        }
        for (const std::string& line : wanted.remarks) {
            const Scene* contrast = contrast_for(cases, scene, line);
            std::string meaning =
                contrast == nullptr ? meaning_of(line) : meaning_for(line, title_);
            if (scene.is_over && !talk_.pools.empty() &&
                has_meaning({.lines = {line}, .is_over = true}, "won") && meaning != "lost") {
                meaning = "won";
            }
            idea.parts.push_back(
                contrast == nullptr && meaning == "something"
                    ? conversation(talk_, scene, {"says: \"" + text::wording_of(line) + "\""})
                    : says(talk_, scene, meaning, contrast));
        }
        if (how_ == "only" && !idea.parts.empty()) {
            idea.add(not_before(scene, wanted));
        }
        return idea;
    }

    Runner& runner_;
    const Code& code_;
    Talk talk_;
    Run run_;
    const Title& title_;
    std::string how_;
    std::vector<std::size_t> asked_;
};

}  // namespace

Play play_of(const Talk& talk, const Code& code, const Run& run) {
    Play play{.waiting = run.ending == Run::Ending::waiting};
    for (std::size_t turn = 0; turn < run.stops.size(); ++turn) {
        Play::Turn& shown = play.turns.emplace_back();
        shown.typed = turn < run.typed.size() ? std::optional(run.typed[turn]) : std::nullopt;
        for (const std::string& line : lines_of(run.stops[turn].text)) {
            const std::string id = fmt::format("{}-{}", turn, shown.lines.size());
            Play::Line& pieces = shown.lines.emplace_back(Play::Line{trim(line).empty() ? "" : id});
            const text::Tokens tokens = text::reduce_with_thousands(line);
            std::size_t end = 0;
            for (std::size_t index = 0; index < tokens.size(); ++index) {
                const text::Token& token = tokens[index];
                if (token.kind != text::Token::Kind::symbol && token.begin >= end) {
                    pieces.pieces.push_back({line.substr(end, token.begin - end)});
                    pieces.pieces.push_back({line.substr(token.begin, token.end - token.begin),
                                             fmt::format("{}-{}", id, index)});
                    end = token.end;
                }
            }
            pieces.pieces.push_back({line.substr(end)});
            std::erase_if(pieces.pieces,
                          [](const Play::Piece& piece) { return piece.text.empty(); });
        }
    }
    const std::vector<std::size_t> asked = inputs_asked(talk, code, run);
    if (asked.size() > run.typed.size() && !talk.inputs[asked.back()].usually.empty()) {
        const Strings& usual = talk.inputs[asked.back()].usually;
        play.suggestion =
            usual[static_cast<std::size_t>(std::ranges::count(asked, asked.back()) - 1) %
                  usual.size()];
    }
    play.ending = play.waiting ? "" : run.mishap.empty() ? "The program has ended." : run.mishap;
    return play;
}

Ideas clicked_ideas(Runner& runner, Talk talk, const Run& run, const Showing& showing,
                    const Title& title) {
    return Shower(runner, std::move(talk), run, title, showing.how).ideas(showing.clicked);
}

}  // namespace grader::authoring::proposing
