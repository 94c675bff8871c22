#include "grader/intake/owners.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/intake/attempts.hpp"
#include "grader/intake/enrol.hpp"
#include "grader/intake/people.hpp"

namespace grader::intake {
namespace {

/// Those who have work, in the record or under a platform's name in these downloads.
std::vector<Person> students_with_work(const Downloads& downloads, const Options& options) {
    std::vector<Person> people = options.known;
    std::set<std::string> ids;
    for (const Person& person : people) {
        ids.insert(person.id);
    }
    for (const Download& download : downloads) {
        for (const HandIn& hand_in : download.hand_ins) {
            if (!hand_in.plain && ids.insert(hand_in.person.id).second) {
                people.push_back(hand_in.person);
            }
        }
    }
    return people;
}

class OwnerFinder {
public:
    OwnerFinder(Downloads& downloads, const Options& options)
        : downloads_(downloads),
          options_(options),
          students_(students_with_work(downloads, options)),
          listed_(options.roster ? options.roster->people : std::vector<Person>()) {
        for (const Person& person : options.known) {
            settled_.insert(person.id);
        }
        for (const Download& download : downloads) {
            for (const HandIn& hand_in : download.hand_ins) {
                if (hand_in.plain) {
                    plain_ids_.insert(hand_in.person.id);
                }
            }
        }
    }

    std::vector<Stray> settle(Warnings& warnings) {
        for (Download& download : downloads_) {
            for (HandIn& hand_in : download.hand_ins) {
                find_owner(hand_in);
            }
            if (options_.roster && claim_by_roster(download.hand_ins, *options_.roster, settled_) &&
                download.layout == "plain") {
                download.layout = "named files";
            }
        }
        for (Download& download : downloads_) {
            take_strays(download, warnings);
        }
        for (auto& [place, parts] : stray_parts_) {
            Strings dropped;
            strays_[place].load = [whole = join_parts(std::move(parts), dropped)] {
                return assemble(whole);
            };
        }
        return std::move(strays_);
    }

private:
    /// A student with work keeps their id, whichever of the list's ids or names stands for them.
    const Person& as_recorded(const Person& row) const {
        const Positions found = by_student_.by_id(row.id);
        return found.size() == 1 ? students_[found.front()] : row;
    }

    void find_owner(HandIn& hand_in) {
        if (!hand_in.plain || settled_.contains(hand_in.person.id)) {
            return;
        }
        const Positions students = named_by(hand_in.person.id, by_student_);
        const Positions rows = named_by(hand_in.person.id, by_row_);
        const Person* owner = nullptr;
        if (students.size() == 1 && rows.size() <= 1) {
            // A bare file name is an id, which a likeness of words does not override.
            const Person& student = students_[students.front()];
            const bool same_row = rows.empty() || by_row_.by_name(student.name) == rows ||
                                  &as_recorded(listed_[rows.front()]) == &student;
            if (same_row &&
                (options_.ask || (has_own_id(student) && !plain_ids_.contains(student.id)))) {
                owner = &student;
            }
        } else if (students.empty() && rows.size() == 1 && !options_.known.empty() &&
                   (options_.ask || listed_.front().listed_by != Platform::other)) {
            owner = &as_recorded(listed_[rows.front()]);
        }
        if (owner != nullptr) {
            drop_name_from_files(hand_in, Directory({*owner}));
            hand_in.person = {owner->id, owner->name, owner->other_ids};
            settled_.insert(owner->id);
        }
    }

    /// For `grader mark`, an entry is a student unless nothing could have been meant by it.
    bool withholds_nameless(const Download& download, bool has_plain_students) const {
        const bool named_class =
            !listed_.empty() || (!students_.empty() && std::ranges::all_of(students_, has_own_id));
        return options_.ask || (download.lone_file && !students_.empty()) ||
               (named_class && !has_plain_students);
    }

    void take_strays(Download& download, Warnings& warnings) {
        std::map<std::string, std::size_t> places;
        std::vector<Person> people;
        for (const HandIn& hand_in : download.hand_ins) {
            if (places.emplace(hand_in.person.id, people.size()).second) {
                people.push_back(hand_in.person);
            }
        }
        const std::vector<Match> matches = match_people(people, listed_);
        const auto rows_of = [&](const HandIn& hand_in) -> const Match& {
            return matches[places.at(hand_in.person.id)];
        };
        const auto is_in_class = [&](const HandIn& hand_in) {
            return settled_.contains(hand_in.person.id) || !rows_of(hand_in).rows.empty();
        };
        const bool has_class = !listed_.empty() || !options_.known.empty();
        const bool other_class = has_class && people.size() > (listed_.empty() ? 2U : 1U) &&
                                 std::ranges::none_of(download.hand_ins, is_in_class) &&
                                 !std::ranges::all_of(people, names_nobody, &Person::id);
        if (other_class && std::ranges::none_of(people, has_anonymous_id)) {
            warnings.push_back({Warning::Kind::other_class,
                                "Nobody in " + download.name +
                                    " is in this class so far; it may be another class's work"});
        }
        const bool no_nameless = withholds_nameless(
            download, std::ranges::any_of(download.hand_ins, [&](const HandIn& hand_in) {
                return hand_in.plain && !names_nobody(hand_in.person.id);
            }));
        std::erase_if(download.hand_ins, [&](const HandIn& hand_in) {
            const Match& match = rows_of(hand_in);
            if (settled_.contains(hand_in.person.id) || match.certain ||
                (!match.rows.empty() && !hand_in.plain)) {
                return false;
            }
            Stray stray{hand_in.plain ? hand_in.sources.front() : label(hand_in.person),
                        Stray::Why::unknown,
                        {},
                        hand_in.person,
                        could_be(hand_in, match)};
            if (hand_in.plain && names_nobody(hand_in.person.id) && no_nameless) {
                stray.why = Stray::Why::no_name;
            } else if (!options_.ask || !(has_class || (hand_in.plain && !students_.empty()))) {
                return false;
            } else if (stray.could_be.size() > 1) {
                stray.why = Stray::Why::namesakes;
            } else if (other_class) {
                stray.why = Stray::Why::other_class;
            }
            add_stray(std::move(stray), hand_in);
            return true;
        });
    }

    std::vector<Person> could_be(const HandIn& hand_in, const Match& match) const {
        std::vector<Person> people;
        const std::string& name = hand_in.plain ? hand_in.person.id : hand_in.person.name;
        for (const std::size_t row : match.rows.empty() ? named_by(name, by_row_) : match.rows) {
            people.push_back(as_recorded(listed_[row]));
        }
        for (const std::size_t at : people.empty() ? named_by(name, by_student_) : Positions()) {
            if (students_[at].id != hand_in.person.id) {
                people.push_back(students_[at]);
            }
        }
        return people;
    }

    void add_stray(Stray stray, const HandIn& hand_in) {
        const auto [place, added] = stray_places_.emplace(stray.name, strays_.size());
        if (added) {
            strays_.push_back(std::move(stray));
        }
        stray_parts_[place->second].push_back(hand_in);
        for (const Item& item : hand_in.items) {
            if (item.kind == Item::Kind::file) {
                strays_[place->second].files.push_back(item.path);
            }
        }
    }

    Downloads& downloads_;
    const Options& options_;
    const std::vector<Person> students_;
    const std::vector<Person> listed_;
    const Directory by_student_{students_};
    const Directory by_row_{listed_};
    std::set<std::string> settled_;  ///< Ids that are students' beyond doubt.
    std::set<std::string> plain_ids_;
    std::vector<Stray> strays_;
    std::map<std::string, std::size_t> stray_places_;
    std::map<std::size_t, std::vector<HandIn>> stray_parts_;
};

}  // namespace

std::vector<Stray> settle_owners(Downloads& downloads, const Options& options, Warnings& warnings) {
    return OwnerFinder(downloads, options).settle(warnings);
}

}  // namespace grader::intake
