#include "grader/kinds/conversation/drive/typist.hpp"

#include <algorithm>

#include <span>
#include "grader/base/lists.hpp"
#include "grader/check/code/files.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/conversation/judge/hints.hpp"
#include "grader/kinds/conversation/range.hpp"
#include "grader/kinds/conversation/way_in.hpp"
#include "grader/kinds/facts/facts.hpp"
#include "grader/program/chance/steer.hpp"
#include "grader/text/tokens.hpp"

namespace grader::check::conversation {

using Ending = Played::Ending;

Typist::Typist(Answer& answer, const sandbox::Run& run, const Inputs& inputs, const Plan& plan,
               const Habits& habits)
    : script(inputs, plan.steps),
      readings(habits),
      answer_(answer),
      setup_(plan.setup),
      is_one_game_(plan.is_one_game),
      collects_nothing_(plan.collect.empty()),
      opening_(plan.opening),
      matched_(input_to_match(answer, plan, inputs)),
      vocabulary_(facts_of(answer.context()).vocabulary),
      speller_(answer.sources(), vocabulary_),
      user_(answer.sandbox(), run) {
    read_screen();
}

void Typist::read_screen() {
    minutes.played.channel += user_.turn().channel;
    if (is_one_game_ && !chance::read_log(user_.turn().channel).drawn.empty()) {
        is_new_game_ = is_new_game_ || turns_since_draw_ > (has_won() ? 1 : 2);
        turns_since_draw_ = 0;
    }
    question_ = user_.question();
    is_game_over_ = shows_the_end();
}

bool Typist::awaits_its_range() const {
    return draws_a_number() && chance::read_log(minutes.played.channel).drawn.empty() &&
           draw_takes_input(answer_, setup_.chance);
}

long Typist::round_top() const {
    return conversation::round_top(setup_.chance);
}

std::size_t Typist::question_begin() const {
    return std::min(question_.request_begin, question_.menu_begin);
}

std::string Typist::asked() const {
    return question_.in_full().empty() ? question_.line : question_.in_full();
}

Named Typist::named() const {
    const auto known = by_text_.find(question_.in_full());
    if (known != by_text_.end() && !question_.is_bare()) {
        return {.inputs = known->second, .by_memory = true};
    }
    const Named named =
        inputs_named(question_, script, seems_refused() ? last_ : nullptr, vocabulary_);
    if (is_mid_game() && question_.menu.empty() && !user_.prompt().is_aside() &&
        (script.left(*matched_) > 0 || !named.inputs.empty())) {
        return {.inputs = {matched_}, .by_memory = true};
    }
    // A menu's own prompt is known even by plain words, such as "Option number:".
    const auto menu = menu_prompts_.find(question_.request);
    return menu != menu_prompts_.end() && !named.by_choices && question_.menu.empty()
               ? Named{.inputs = {menu->second}, .by_memory = true}
               : named;
}

bool Typist::has_won() const {
    return matched_ != nullptr && last_ == matched_ && !minutes.played.exchanges.empty() &&
           minutes.played.exchanges.back().value == setup_.chance.numbers.front();
}

bool Typist::shows_the_secret(const std::string& text) const {
    return std::ranges::count(text::numbers_in(text),
                              parse_number(setup_.chance.numbers.front()).value_or(0)) > 0;
}

bool Typist::shows_the_end() const {
    if (matched_ == nullptr || last_ != matched_ || !user_.turn().waits()) {
        return false;
    }
    const auto shows_secret = [&](const std::string& turn) { return shows_the_secret(turn); };
    const Strings& turns = user_.turns();
    return has_won() ||
           (shows_secret(turns.back()) &&
            std::none_of(turns.begin(), turns.end() - 1, shows_secret)) ||
           (turns.size() > 2 && strength_of("lost", turns.back()) == Strength::sure);
}

/// As it did to one of the first `earlier` values, or else with a verdict on this one.
bool Typist::replies_as_in_the_game(std::size_t earlier) const {
    const auto start_of = [](const std::string& reply) {
        const Strings sentences = sentences_of(reply);
        return sentences.empty() ? "" : text::wording_of(sentences.front());
    };
    const auto says = [&](const std::string& meaning) {
        return strength_of(meaning, screen()) == Strength::sure;
    };
    const std::span exchanges(minutes.played.exchanges.data(), earlier);
    return !answer_.mishap(user_.turn(), setup_.limits) &&
           (way_of_hint(screen(), user_.conversation().typed().back()) != 0 ||
            ((says("won") || says("wrong")) && !says("invalid") && user_.turn().waits()) ||
            std::ranges::any_of(exchanges, [&](const Exchange& one) {
                return !start_of(screen()).empty() && start_of(one.reply) == start_of(screen());
            }));
}

void Typist::try_after_the_game() {
    std::vector<Exchange>& all = minutes.played.exchanges;
    const std::size_t earlier = all.size();
    const std::size_t recorded = user_.record().size();
    if (script.left(*matched_) == 0 || has_declined_) {
        try_off_record(std::ranges::find(all, matched_->name, &Exchange::input)->typed);
        const bool goes_on = replies_as_in_the_game(earlier);
        minutes.played.began_anew = goes_on && is_new_game_ && is_reply_;
        stop(goes_on && !is_new_game_ ? Ending::asking : Ending::offered_again, matched_);
        return;
    }
    give({matched_});
    if (all.size() > earlier && !replies_as_in_the_game(earlier)) {
        script.give_back(matched_->name);
        all.pop_back();
        kept_of_record_ = recorded;
        stop(Ending::offered_again);
    }
}

bool Typist::is_paused() const {
    return user_.prompt().is_pause() ||
           (user_.turn().state == sandbox::State::waiting_for_key && !question_.is_spoken);
}

void Typist::follow_opening(const Named& named) {
    if (opening_->empty()) {
        opening_.reset();
        is_tested_ = true;
        give({matched_});
        return;
    }
    const std::string line = opening_->front();
    opening_->erase(opening_->begin());
    if (!line.empty() && !text::words_of(asked()).empty() && !question_.is_bare()) {
        opening_questions_.insert(text::wording_of(asked()));
    }
    const Input* extra = named.inputs.size() == 1 ? named.inputs.front() : matched_;
    if (extra != matched_ && extra->choices.empty() && script.left(*extra) > 0 &&
        script.next(*extra) == line) {
        give({extra});
    } else {
        pass(line, 0);
    }
}

bool Typist::seems_refused() const {
    return last_ != nullptr && is_reply_ &&
           (text::sounds_like_refusal(screen().substr(0, question_begin()), true) ||
            text::sounds_like_refusal(replace_all(lower(question_.request), "no. of", "number of"),
                                      false) ||
            text::holds_one_of(question_.request, "retrying"));
}

bool Typist::is_asked_twice() const {
    return last_passed_ == text::wording_of(asked());
}

const Input* Typist::given_here() const {
    if (retries_.contains(wording())) {
        return last_;
    }
    const auto known = by_wording_.find(wording());
    return known == by_wording_.end() || known->first.empty() ? nullptr : known->second;
}

const Input* Typist::first_of_round() const {
    const auto menu = std::ranges::find_if(script.inputs(), [&](const Input& one) {
        return one.is_menu && !one.is_optional && script.used(one) > 0;
    });
    return menu != script.inputs().end() ? &*menu : last_;
}

void Typist::pass(const std::string& line, std::size_t question_begin) {
    if (!user_.may_reply()) {
        stop_unplaced();
        return;
    }
    minutes.add(screen(), question_begin);
    if (!line.empty()) {
        is_reply_ = false;
        last_passed_ = text::wording_of(asked());
    }
    user_.reply_in_passing(line);
    read_screen();
}

void Typist::pass(const std::string& reply) {
    const Strings forms = speller_.forms_of_reply(reply);
    readings.got_past();
    pass(forms[readings.take({"say " + text::wording_of(asked()), forms.size()},
                             Readings::Aim::passed)],
         question_begin());
}

void Typist::decline(const std::string& refusal) {
    has_declined_ = true;
    // What is printed after a no, such as a best score, is not said of the game that is over.
    if (refusal.empty() || !user_.may_reply() ||
        ((has_won() || (is_game_over_ && shows_the_secret(user_.text()))) &&
         !script.has_next_step() && collects_nothing_)) {
        minutes.add(screen(), question_begin());
        stop(Ending::offered_again);
    } else {
        pass(refusal);
    }
    readings.pass_all();
}

/// Its menu may stand further up the screen, or have been shown only once.
void Typist::find_menu_of(const Input& input) {
    const auto offered_by = [&](const text::MenuEntries& menu) {
        return text::keys_for(menu, input.choices, vocabulary_).size();
    };
    if (!input.choices.empty() && !menus_.contains(&input)) {
        const text::MenuEntries all = text::entries_in(screen());
        if (offered_by(all) > std::max<std::size_t>(offered_by(question_.menu), 1)) {
            question_.menu = all;
        }
    }
    const bool is_part =
        menus_.contains(&input) && std::ranges::all_of(question_.menu, [&](const auto& entry) {
            return input.is_menu && std::ranges::count(menus_[&input], entry) > 0;
        });
    if (offered_by(question_.menu) > 0 && !is_part) {
        menus_[&input] = question_.menu;
    } else if (menus_.contains(&input) && (input.is_menu || question_.menu.empty())) {
        question_.menu_begin = is_part ? question_.menu_begin : screen().size();
        question_.menu = menus_[&input];
    }
}

void Typist::give(const Asked& inputs) {
    if (is_new_game_) {
        minutes.played.began_anew = is_reply_ && (given_here() == last_ || !question_.is_spoken);
        decline("");
        return;
    }
    const Input& input = *inputs.front();
    find_menu_of(input);
    first_screens_.try_emplace(&input, screen());
    const bool uses_menu = !question_.menu.empty() &&
                           (!input.choices.empty() || question_.in_full() != question_.request);
    minutes.add_asking(screen(), question_, input, uses_menu);
    readings.weigh(sequel(input));
    remember(inputs);
    if (!has_declined_ && reach(inputs)) {
        type(inputs);
    } else if (!has_declined_ && script.has_next_step() && &input == last_ &&
               !input.usually.empty() && !input.is_good(minutes.played.exchanges.back().value)) {
        // It insists on a good value, and the plan goes on from its menu.
        const std::string& good = input.usually.front();
        type_line({{input.name, good}}, spelt(input, good).value_or(good));
    } else {
        stop_asking(input);
    }
}

/// "Second try:" and "Answer:" belong to no one input, but to whichever came last.
void Typist::remember(const Asked& inputs) {
    const bool is_retry = inputs == Asked{last_} && !last_->is_menu && !wording().empty() &&
                          !by_wording_.contains(wording()) &&
                          inputs_named(question_, script, last_, vocabulary_).inputs.empty();
    if (is_retry) {
        retries_.insert(wording());
    } else {
        by_text_[question_.in_full()] = inputs;
        by_wording_[wording()] = inputs.front();
    }
    if (inputs.front()->is_menu && text::holds_one_of(question_.request, "menu_prompt")) {
        menu_prompts_[question_.request] = inputs.front();
    }
}

void Typist::give_owed() {
    const Input* next = owed_.front();
    owed_.pop_front();
    readings.pass_all();
    give({next});
}

Sequel Typist::sequel(const Input& next) const {
    const bool again = &next == last_;
    const std::string& said = minutes.played.last_said();
    const bool chooses = !next.choices.empty();
    return {.refuses = again && (text::is_plain_refusal(said) || (chooses && said.empty())),
            .may_refuse = again && !chooses && text::sounds_like_refusal(said, true),
            .wants_line =
                trim(screen()).empty() || by_text_.contains(question_.in_full()) || seems_refused(),
            .skips_menu = script.next_step_chooses() && !next.is_menu,
            .starts_over = again || script.left(next) == 0};
}

/// Moves on to the next step if this one has nothing left for the question.
bool Typist::reach(const Asked& inputs) {
    const auto has_values = [&] {
        return std::ranges::any_of(inputs, [&](auto* one) { return script.left(*one) > 0; }) &&
               std::ranges::none_of(inputs, [&](auto* one) { return script.values(*one).empty(); });
    };
    if (!has_values() && script.has_next_step() &&
        (inputs.front()->is_menu || !script.next_step_chooses())) {
        script.advance();
    }
    return has_values();
}

std::optional<std::string> Typist::spelt(const Input& input, const std::string& value) {
    const Spelling spelling = speller_.spell(input, value, question_, first_screens_[&input]);
    // An entry in a layout that was not read is still an entry.
    const bool may_be_offered =
        spelling.lines.empty() && text::mentions(screen().substr(question_begin()), value, {}) > 0;
    if (spelling.is_guess || may_be_offered) {
        minutes.doubt("how to choose " + in_quotes(value) + " at", asked());
    }
    if (spelling.lines.empty()) {
        return std::nullopt;
    }
    const bool is_a_choice = !input.choices.empty() && input.is_good(value);
    const Fork fork{"spell " + input.name + (is_a_choice ? " " + value : ""),
                    spelling.lines.size()};
    std::string line =
        spelling.lines[input.is_good(value) ? readings.take(fork, Readings::Aim::accepted)
                                            : readings.at(fork)];
    if (readings.wants_nonsense(fork)) {
        line = parse_number(spelling.lines.front()) ? "97" : "zqx";
    } else if (line == spelling.last_resort) {
        minutes.doubt("how to choose " + in_quotes(value) + " at", asked());
    }
    if (is_a_choice && !(input.is_menu && spelling.is_a_key)) {
        spellings.push_back({fork, input.name, line, minutes.played.exchanges.size(),
                             spelling.is_a_key || line.size() == 1 || speller_.is_quoted(line)});
    }
    return line;
}

void Typist::type(Asked inputs) {
    std::string separator;
    const Fork joining{"join " + wording(), 3};
    if (inputs.size() > 1) {
        // With the separator that the prompt suggests, with the other, or a line each.
        const std::size_t way = readings.take(joining, Readings::Aim::joined);
        separator = (way == 0) == contains(lower(asked()), "comma") ? "," : " ";
        if (way == 2) {
            owed_.assign(inputs.begin() + 1, inputs.end());
            inputs.resize(1);
        }
    }
    std::vector<Exchange> exchanges;
    Strings parts;
    for (const Input* input : inputs) {
        const std::string& value = script.take(*input);
        const auto part = spelt(*input, value);
        if (!part) {
            script.give_back(input->name);
            minutes.played.mishap =
                Finding::no(Proof::run(Driven::as_meant),
                            {"Your program's menu does not offer " + in_quotes(value) + "."},
                            Fault::absent("menu " + value));
            stop(Ending::mishap);
            return;
        }
        exchanges.push_back({input->name, value, *part});
        parts.push_back(*part);
    }
    last_ = inputs.back();
    type_line(std::move(exchanges), join(parts, separator));
    // It waits for the rest of the values, even if the plan has no more to type.
    if (parts.size() > 1 && user_.turn().waits() && trim(screen()).empty()) {
        readings.fail(joining);
    }
}

void Typist::type_line(std::vector<Exchange> exchanges, const std::string& line) {
    for (Exchange& exchange : exchanges) {
        exchange.typed = exchanges.size() == 1 ? line : exchange.typed;
        exchange.prompt =
            trim(screen().substr(std::min(question_.line_begin, question_.menu_begin)));
        exchange.step = script.step();
        exchange.line = user_.conversation().typed().size();
        minutes.played.exchanges.push_back(std::move(exchange));
    }
    was_unspoken_ = !question_.is_spoken;
    is_reply_ = true;
    last_passed_.reset();
    ++turns_since_draw_;
    user_.type({line});
    read_screen();
    is_tested_ = is_tested_ ||
                 (matched_ != nullptr && last_ == matched_ && way_of_hint(screen(), line) != 0);
    note_reply(line);
}

void Typist::note_reply(const std::string& line) {
    if (spellings.empty() || !spellings.back().reply.empty()) {
        return;
    }
    Spelt& last = spellings.back();
    const Strings echo = text::words_of(line);
    last.reply = text::words_of(screen());
    std::erase_if(last.reply, [&](const std::string& word) { return is_among(word, echo); });
    last.reply.emplace_back(user_.turn().waits() ? "waits" : "ends");
    is_over_ = is_over_ || readings.wants_nonsense(last.fork);
}

void Typist::try_off_record(const std::string& line) {
    if (kept_of_record_ == std::string::npos) {
        minutes.add(screen(), screen().size());
        kept_of_record_ = user_.record().size();
    }
    user_.reply_in_passing(line);
    question_ = user_.question();
}

void Typist::stop_at_silence() {
    // A window may be held by two waits, and some ways of reading pass over an empty line.
    const Input* likeliest = named().inputs == Asked{last_} ? last_ : first_of_round();
    bool is_unmoved = true;
    for (int presses = 0; presses < 2 && is_unmoved; ++presses) {
        try_off_record("");
        is_unmoved = user_.turn().waits() && trim(screen()).empty();
    }
    if (is_unmoved) {
        try_off_record(minutes.played.exchanges.back().typed);
    }
    if (user_.turn().waits() || answer_.mishap(user_.turn(), setup_.limits) ||
        (is_unmoved && !trim(screen()).empty())) {
        stop(Ending::asking, likeliest);
    } else {
        stop(Ending::exited);
    }
}

void Typist::stop_at_new_words() {
    const std::string question = asked();
    const std::string words = wording();
    try_off_record(minutes.played.exchanges.back().typed);
    if (user_.turn().waits() && (wording() == words || named().inputs == Asked{last_})) {
        stop(Ending::asking, last_);
    } else if (user_.turn().succeeded() && trim(screen()).empty()) {
        stop(Ending::exited);  // A last pause, in unknown words.
    } else {
        minutes.doubt("how to answer", question);
        stop(Ending::unplaced);
    }
}

void Typist::stop(Ending ending, const Input* asking_for) {
    const bool is_back_at_menu =
        asking_for != nullptr && asking_for->is_menu && !asking_for->is_optional;
    minutes.played.ending = has_declined_ && !is_back_at_menu ? Ending::offered_again : ending;
    if (minutes.played.ending == Ending::asking && asking_for != nullptr) {
        minutes.played.asking_for = asking_for->name;
    }
    is_over_ = true;
}

void Typist::stop_asking(const Input& input) {
    const Played& played = minutes.played;
    const bool is_unforeseen = script.values(input).empty() && !input.is_menu &&
                               (!script.is_done() || played.last_said().empty());
    // If it refuses even the usual value, the grader may not have typed it as it should.
    const bool refuses_usual =
        &input == last_ && is_among(played.exchanges.back().value, input.usually) &&
        std::ranges::count(played.exchanges, played.exchanges.back().value, &Exchange::value) ==
            1 &&
        text::is_plain_refusal(played.last_said());
    if (!has_declined_ && (is_unforeseen || refuses_usual || script.has_next_step())) {
        doubt();
    }
    // A list that goes on until it is told to stop has its results still to show.
    const auto ending = text::way_to_finish(question_.in_full());
    if (ending && !has_declined_ && !has_chance() && script.is_done() && script.used(input) > 1 &&
        !input.is_menu && user_.may_reply()) {
        user_.reply_in_passing(*ending);
        read_screen();
        minutes.add(screen(), user_.turn().waits() ? question_begin() : screen().size());
    }
    stop(Ending::asking, &input);
}

void Typist::stop_unplaced() {
    minutes.add(screen(), screen().size());
    if (!has_declined_) {
        doubt();
    }
    stop(Ending::unplaced);
}

void Typist::doubt_mishap(const Finding& mishap) {
    const Fault& fault = mishap.faults.front();
    bool reads = false;
    bool opens = false;
    for (const SourceFile& file : source_files(answer_)) {
        const auto is_there = [&](const syntax::Node& node) {
            return fault.line && file.path == fault.line->file && node.line() == fault.line->number;
        };
        reads = reads ||
                std::ranges::any_of(file.outline.places(syntax::Effect::reads_input), is_there);
        opens =
            opens || std::ranges::any_of(file.outline.calls(), [&](const syntax::Call& call) {
                return is_there(call.node) && syntax::matches(call.receiver + "." + call.name,
                                                              file.outline.tree().table().opens);
            });
    }
    Strings& gaps = minutes.played.gaps;
    if (last_passed_ && (reads || fault.kind == Fault::Kind::limit)) {
        gaps.emplace_back(
            "But the grader may have given a reply that it was not meant to take, so your teacher "
            "will look.");
    } else if (opens && matched_ != nullptr && setup_.files.empty()) {
        gaps.emplace_back("But you may have that file at home, so your teacher will look.");
    }
}

void Typist::note_own_ending() {
    auto mishap = answer_.mishap(user_.turn(), setup_.limits);
    std::vector<Exchange>& all = minutes.played.exchanges;
    if (!mishap && was_unspoken_ && is_reply_ && trim(screen()).empty() && all.size() > 2 &&
        all.back().input == all[all.size() - 2].input &&
        all.back().prompt != all[all.size() - 2].prompt) {
        // The last value only closed its window.
        script.give_back(all.back().input);
        all.pop_back();
    }
    minutes.add(screen(), screen().size());
    readings.weigh_ending(mishap.has_value(), !script.is_done());
    if (!has_declined_) {
        if (mishap) {
            doubt_mishap(*mishap);
        }
        minutes.played.mishap = std::move(mishap);
    }
    stop(Ending::exited);
}

Played Typist::finish() {
    if (!is_over_) {
        note_own_ending();
    }
    Played& played = minutes.played;
    played.untyped = script.untyped();
    played.record = user_.record();
    played.record.resize(std::min(played.record.size(), kept_of_record_));
    if (played.mishap) {
        played.ending = Ending::mishap;
        played.mishap->evidence.conversation = played.record;
    }
    played.files = user_.finish();
    return std::move(played);
}

}  // namespace grader::check::conversation
