#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

/// What a teacher expects of a class, worked out with none of the product's code. Every hand-in is
/// one `main.py`, so a student has a pile of them, and the top one is marked.
namespace grader::test::fortnight {

constexpr std::size_t criteria = 2;

struct Work {
    std::string sender;  ///< Empty for a file that names nobody.
    std::array<bool, criteria> passes{};
};

/// `pair` hands in work 0, with a friend's work, 1, in a folder inside it.
inline const std::string pair = "s5";
inline const std::string new_friend = "Flo";
constexpr int friends_work = 1;
constexpr int no_work = -1;

/// What a teacher had in front of them.
struct Sight {
    int work = no_work;
    bool with_friend = false;

    bool operator==(const Sight&) const = default;
    int file() const { return work == no_work || work == friends_work ? work : 0; }
};

struct Event {
    enum class Kind { arrive, decide, rename, remove, merge, split, give };

    Kind kind = Kind::arrive;
    std::string student;
    std::string other;  ///< A student, a new name, or a decision's note.
    Sight sight;
    std::size_t criterion = 0;
    std::optional<double> marks;
    double out_of = 0;
    bool undone = false;
};

struct Standing {
    std::optional<double> total;
    double pending = 0;
    std::optional<double> final_mark;
};

struct Model {
    std::vector<Work> works;
    std::vector<Event> events;
    std::array<double, criteria> weights{2, 1};
    std::map<std::string, int> days_late{{"s1", 0}, {"s2", 1}, {"s3", 2}, {"s4", 3}, {pair, 0}};
    std::map<std::string, int> extensions;

    // These follow from the events.
    std::map<std::string, std::vector<int>> piles;
    std::map<int, std::string> keepers;
    std::map<std::string, std::string> merged;
    std::map<std::string, std::string> names;
    std::set<std::string> present;
    bool is_split = false;

    std::string heir_of(std::string student) const {
        while (merged.contains(student)) {
            student = merged.at(student);
        }
        return student;
    }

    std::string keeper_of(int work) const {
        return keepers.contains(work) ? heir_of(keepers.at(work)) : "";
    }

    /// A decision belongs to its work, and goes wherever that does.
    std::string owner_of(const Event& decision) const {
        const int work = decision.sight.work;
        return work == no_work ? heir_of(decision.student) : keeper_of(work);
    }

    Sight sight_of(const std::string& student) const {
        const auto pile = piles.find(student);
        return pile == piles.end() || pile->second.empty()
                   ? Sight{}
                   : Sight{pile->second.back(), student == pair && !is_split};
    }

    void replay() {
        piles = {};
        merged = {};
        keepers = {{friends_work, pair}};
        names = {{"s1", "Ann"}, {"s2", "Bo"}, {"s3", "Cy"}, {"s4", "Di"}, {pair, "Ed"}};
        present = {"s1", "s2", "s3", "s4", pair};
        is_split = false;
        for (const Event& event : events) {
            if (!event.undone) {
                apply(event);
            }
        }
    }

    void put(int work, const std::string& student) {
        piles[student].push_back(work);
        keepers[work] = student;
    }

    void apply(const Event& event) {
        const int work = event.sight.work;
        switch (event.kind) {
        case Event::Kind::arrive:
            if (!event.student.empty()) {
                std::erase_if(piles[heir_of(event.student)], [&](int old) {
                    return works[static_cast<std::size_t>(old)].sender == event.student;
                });
                put(work, heir_of(event.student));
            }
            break;
        case Event::Kind::decide:
            break;
        case Event::Kind::rename:
            names[event.student] = event.other;
            break;
        case Event::Kind::merge:
            for (const int held : std::exchange(piles[event.student], {})) {
                put(held, event.other);
            }
            merged[event.student] = event.other;
            [[fallthrough]];
        case Event::Kind::remove:
            present.erase(event.student);
            break;
        case Event::Kind::split:
            is_split = true;
            present.insert(new_friend);
            names[new_friend] = new_friend;
            put(friends_work, new_friend);
            break;
        case Event::Kind::give:
            std::erase(piles[keeper_of(work)], work);
            put(work, event.other);
            break;
        }
    }

    const Event* decision_on(const std::string& student, std::size_t criterion) const {
        const Event* last = nullptr;
        const Event* on_this_work = nullptr;
        for (const Event& event : events) {
            if (event.kind == Event::Kind::decide && !event.undone &&
                event.criterion == criterion && owner_of(event) == student) {
                last = &event;
                on_this_work = event.sight == sight_of(student) ? &event : on_this_work;
            }
        }
        const Event* counts = on_this_work != nullptr ? on_this_work : last;
        return counts != nullptr && counts->marks ? counts : nullptr;
    }

    /// Nothing for review.
    std::optional<double> mark_on(const std::string& student, std::size_t criterion) const {
        const Sight now = sight_of(student);
        const double weight = weights.at(criterion);
        if (const Event* decision = decision_on(student, criterion)) {
            if (decision->marks == 0 || decision->marks == decision->out_of) {
                return decision->marks == 0 ? 0 : weight;
            }
            const bool same_file = now.work == no_work || now.file() == decision->sight.file();
            return same_file && decision->out_of == weight ? decision->marks : std::nullopt;
        }
        if (now.work == no_work) {
            return std::nullopt;
        }
        return works[static_cast<std::size_t>(now.work)].passes.at(criterion) ? weight : 0;
    }

    int days_charged(const std::string& student) const {
        std::optional<int> extension;
        for (const auto& [id, days] : extensions) {
            if (id == student || (heir_of(id) == student && !extension)) {
                extension = days;
            }
        }
        return days_late.contains(student)
                   ? std::max(0, days_late.at(student) - extension.value_or(0))
                   : 0;
    }

    Standing standing_of(const std::string& student) const {
        bool marked = sight_of(student).work != no_work;
        double total = 0;
        double pending = 0;
        for (std::size_t criterion = 0; criterion < criteria; ++criterion) {
            marked = marked || decision_on(student, criterion) != nullptr;
            const std::optional<double> mark = mark_on(student, criterion);
            total += mark.value_or(0);
            pending += mark ? 0 : weights.at(criterion);
        }
        if (!marked) {
            return {};
        }
        return {total, pending, std::max(0.0, total - 0.25 * days_charged(student))};
    }
};

}  // namespace grader::test::fortnight
