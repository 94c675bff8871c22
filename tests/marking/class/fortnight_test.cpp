#include <fmt/core.h>

#include <random>

#include "grader/base/hash.hpp"
#include "grader/store/record.hpp"
#include "tests/marking/class/classroom.hpp"
#include "tests/marking/class/fortnight_model.hpp"

namespace grader::test::fortnight {
namespace {

using Kind = Event::Kind;

/// Takes random steps with the real command, and after each compares the class with the model's.
class Teacher : Classroom {
public:
    explicit Teacher(unsigned seed) : random_(seed) {
        fs::remove_all(path("class"));
        write("roster.csv", "id,name\ns1,Ann\ns2,Bo\ns3,Cy\ns4,Di\ns5,Ed\n");
        std::string times = "id,handed in\n";
        for (const auto& [id, days] : model_.days_late) {
            times += fmt::format("{},2030-03-0{} 12:00\n", id, 1 + days);
        }
        write("times.csv", times);
        write_rubric();
        hand_in(pair);
        model_.works.push_back({new_friend, {false, true}});
        write("class/s5/friend/copy.py", code_of(friends_work));
        hand_in("s1");
        hand_in("s2");
        mark({"--roster", "roster.csv", "--times", "times.csv", "--deadline", "2030-03-01 16:00",
              "--late-penalty", "0.25/day"});
        model_.replay();
    }

    void work(int steps) {
        static const std::vector<void (Teacher::*)()> choices{
            &Teacher::mark_again,  &Teacher::decide,
            &Teacher::decide,      &Teacher::decide,
            &Teacher::decide,      &Teacher::take_late_file,
            &Teacher::take_stray,  &Teacher::take_late_file,
            &Teacher::extend,      &Teacher::edit_rubric,
            &Teacher::rename,      &Teacher::remove,
            &Teacher::merge,       &Teacher::split,
            &Teacher::give,        &Teacher::give,
            &Teacher::give,        &Teacher::restart,
            &Teacher::undo,        &Teacher::undo_correction,
            &Teacher::export_marks};
        while (static_cast<int>(log_.size()) < steps) {
            const std::size_t taken = log_.size();
            (this->*choices[below(choices.size())])();
            model_.replay();
            if (log_.size() > taken) {
                compare();
            }
        }
        export_marks();
    }

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }

    /// One who is in the class; the pair's work is only ever split.
    std::string someone(bool pair_too) {
        Strings ids;
        for (const std::string& id : model_.present) {
            if (pair_too || (id != pair && id != new_friend)) {
                ids.push_back(id);
            }
        }
        return ids[below(ids.size())];
    }

    bool is_few() const {
        return model_.present.size() - model_.present.count(pair) -
                   model_.present.count(new_friend) <=
               2;
    }

    void command(const Strings& words) {
        log_.push_back(join(words, " "));
        const Finished run = grader(words);
        INFO(join(log_, "\n") << "\n" << run.err);
        REQUIRE(run.status == 0);
    }

    std::string code_of(int work) const {
        const auto& passes = model_.works[static_cast<std::size_t>(work)].passes;
        return fmt::format("# {}\nprint([{:d}, {:d}][int(input())])\n", work, passes[0], passes[1]);
    }

    int hand_in(const std::string& sender) {
        const int work = static_cast<int>(model_.works.size());
        model_.works.push_back({sender, {below(2) == 0, below(2) == 0}});
        model_.events.push_back({.kind = Kind::arrive, .student = sender, .sight = {work}});
        write(sender.empty() ? "main.py" : "class/" + sender + "/main.py", code_of(work));
        return work;
    }

    void write_rubric() const {
        std::string text = fmt::format(
            "format: 1\nid: flags\ntitle: Flags\ntotal: {}\nsections:\n  - id: all\n"
            "    title: All\n    criteria:\n",
            model_.weights[0] + model_.weights[1]);
        for (std::size_t at = 0; at < criteria; ++at) {
            text += fmt::format(
                "      - {{id: {}, title: {}, marks: {}, stdin: \"{}\\n\", stdout: \"1\\n\"}}\n",
                ids_.at(at), titles_.at(at), model_.weights.at(at), at);
        }
        write("rubric.yaml", text);
    }

    void mark_again() { command({"mark", "rubric.yaml", "class", "-o", "out"}); }

    /// A first hand-in, or a corrected one.
    void take_late_file() {
        const std::string sender = fmt::format("s{}", 1 + below(4));
        const std::string folder = fmt::format("drop{}", log_.size());
        write(folder + "/" + sender + "/main.py", code_of(hand_in(sender)));
        command({"mark", "rubric.yaml", below(2) == 0 ? folder : "class", "-o", "out"});
    }

    void take_stray() {
        hand_in("");
        command({"mark", "rubric.yaml", "main.py", "-o", "out"});
    }

    void decide() {
        const std::string student = someone(true);
        const std::size_t criterion = below(criteria);
        const double weight = model_.weights.at(criterion);
        const std::array<std::optional<double>, 6> choices{0.0, weight, weight, 0.5, 0.5, {}};
        const std::optional<double> marks = choices.at(below(choices.size()));
        const std::string note = fmt::format("note{}", log_.size());
        model_.events.push_back(
            {Kind::decide, student, note, model_.sight_of(student), criterion, marks, weight});
        command({"decide", "out", student, ids_.at(criterion),
                 marks ? fmt::format("{}", *marks) : "auto", "--note", note});
    }

    void extend() {
        model_.extensions[fmt::format("s{}", 1 + below(4))] = 1 + static_cast<int>(below(2));
        std::string rows = "id,days\n";
        for (const auto& [id, days] : model_.extensions) {
            rows += fmt::format("{},{}\n", id, days);
        }
        write("extensions.csv", rows);
        command({"mark", "rubric.yaml", "-o", "out", "--extensions", "extensions.csv"});
    }

    void edit_rubric() {
        for (std::size_t at = 0; at < criteria; ++at) {
            (below(3) == 0 ? titles_ : ids_).at(at) = fmt::format("c{}v{}", at, log_.size());
            model_.weights.at(at) = static_cast<double>(1 + below(3));
        }
        write_rubric();
        command({"mark", "rubric.yaml", "-o", "out"});
    }

    void rename() {
        const std::string student = someone(true);
        const std::string name = fmt::format("Name {}", log_.size());
        model_.events.push_back({Kind::rename, student, name});
        command({"student", "out", "rename", student, name});
    }

    void remove() {
        if (!is_few()) {
            model_.events.push_back({Kind::remove, someone(false)});
            command({"student", "out", "remove", model_.events.back().student});
        }
    }

    void merge() {
        const std::string from = someone(false);
        const std::string into = someone(false);
        if (from != into && !is_few() && model_.piles[from].size() <= 1) {
            model_.events.push_back({Kind::merge, from, into});
            command({"student", "out", "merge", from, into});
        }
    }

    void split() {
        if (!model_.is_split) {
            model_.events.push_back({Kind::split});
            command({"student", "out", "split", pair, new_friend, "friend", "--new"});
        }
    }

    /// A file that named nobody, or the latest that came as some student's.
    void give() {
        const std::string sender = below(2) == 0 ? "" : someone(false);
        const std::string to = someone(false);
        int work = no_work;
        for (std::size_t at = 0; at < model_.works.size(); ++at) {
            work = model_.works[at].sender == sender ? static_cast<int>(at) : work;
        }
        if (work == no_work || model_.keeper_of(work) == to) {
            return;
        }
        std::string word = sender;
        if (sender.empty()) {
            const Files files{{"main.py", code_of(work)}};
            const auto kept = store::Record(path("out")).find_hand_in("main", fingerprint(files));
            word = std::to_string(kept.value_or(store::KeptHandIn{}).id);
        }
        model_.events.push_back({Kind::give, sender, to, {work}});
        command({"student", "out", "give", word, to});
    }

    /// Each command is a new process, so the harder restart is one that has lost the record.
    void restart() {
        fs::remove(path("out/marks.db"));
        command({"restore", "out"});
    }

    Event* last_standing(bool decisions_too) {
        for (auto event = model_.events.rbegin(); event != model_.events.rend(); ++event) {
            const bool counts = event->kind == Kind::decide
                                    ? decisions_too && !model_.owner_of(*event).empty()
                                    : event->kind != Kind::arrive;
            if (counts && !event->undone) {
                return &*event;
            }
        }
        return nullptr;
    }

    void undo() {
        if (Event* last = last_standing(true)) {
            last->undone = true;
            command({"undo", "out"});
        }
    }

    /// Decisions that were made since then stand.
    void undo_correction() {
        if (Event* last = last_standing(false)) {
            last->undone = true;
            std::int64_t number = 0;
            for (const store::CorrectionMade& made : store::Record(path("out")).corrections()) {
                number = made.undone ? number : made.batch;
            }
            command({"undo", "out", std::to_string(number)});
        }
    }

    void export_marks() {
        write("book.csv", "id,Grade\ns1,\ns2,\ns3,\ns4,\ns5,\n");
        command({"export", "out", "--gradebook", "book.csv", "-o", "filled.csv"});
        std::string expected = "id,Grade\n";
        for (const auto& [id, days] : model_.days_late) {
            const Standing standing = model_.standing_of(id);
            const bool settled =
                model_.present.contains(id) && standing.final_mark && standing.pending == 0;
            expected += fmt::format(
                "{},{}\n", id, settled ? fmt::format("{}", standing.final_mark.value_or(0)) : "");
        }
        INFO(join(log_, "\n"));
        REQUIRE(read("filled.csv") == expected);
    }

    void compare() const {
        const auto number = [](std::optional<double> value) {
            return value ? fmt::format("{}", *value) : "null";
        };
        std::map<std::string, Strings> expected;
        for (const std::string& id : model_.present) {
            const Standing standing = model_.standing_of(id);
            expected["name"].push_back(id + "=" + model_.names.at(id));
            expected["total"].push_back(id + "=" + number(standing.total));
            expected["pending"].push_back(id + "=" + number(standing.pending));
            expected["final"].push_back(id + "=" + number(standing.final_mark));
        }
        INFO(join(log_, "\n"));
        for (const auto& [field, values] : expected) {
            INFO(field);
            REQUIRE(each(field) == join(values, " "));
        }
        Strings standing;
        for (const Event& event : model_.events) {
            if (event.kind == Kind::decide && !event.undone && !model_.owner_of(event).empty()) {
                standing.push_back(model_.owner_of(event) + " " + event.other);
            }
        }
        Strings recorded;
        for (const store::Decision& decision : store::Record(path("out")).history()) {
            if (!decision.undone) {
                recorded.push_back(decision.student + " " + decision.note);
            }
        }
        REQUIRE(recorded == standing);
    }

    std::mt19937 random_;
    Model model_;
    std::array<std::string, criteria> ids_{"first", "second"};
    std::array<std::string, criteria> titles_{"First", "Second"};
    Strings log_;
};

}  // namespace

TEST_CASE("random fortnights lose no decision, and misplace no mark", "[class][fortnight]") {
    const unsigned seed = GENERATE(1U, 2U);
    INFO("seed " << seed);
    Teacher(seed).work(40);
}

TEST_CASE("many random fortnights lose no decision", "[class][.slow]") {
    const unsigned seed = GENERATE(range(3U, 23U));
    INFO("seed " << seed);
    Teacher(seed).work(60);
}

}  // namespace grader::test::fortnight
