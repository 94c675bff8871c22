#include "grader/marking/class/preview.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "grader/base/hash.hpp"
#include "grader/base/unicode.hpp"
#include "grader/marking/class/preparation.hpp"
#include "grader/store/alias.hpp"
#include "grader/store/names.hpp"

namespace grader::marking {
namespace {

using State = Destination::State;

class Previewer {
public:
    Previewer(const Preparation& ready, const Scheme& scheme, const store::Record* record)
        : ready_(ready), scheme_(scheme), record_(record), names_(all_names(), scheme) {
        for (const Task& task : ready.plan.tasks) {
            people_[task.person.id] = task.person.name.empty() ? task.person.id : task.person.name;
        }
        for (const store::Enrolment& student : ready.enrolled) {
            enrolled_[student.person.id] = &student;
        }
    }

    std::vector<Candidate> students() const {
        std::vector<Candidate> all;
        for (const auto& [id, name] : people_) {
            all.push_back(candidate(id));
        }
        std::ranges::stable_sort(all, {},
                                 [](const auto& one) { return fold_case(one.shown_name); });
        return all;
    }

    Destination of(const Task& task) const {
        const std::string& id = task.person.id;
        const bool same = has_work(id) && enrolled_.at(id)->code == fingerprint(task.load().files);
        return {.key = id,
                .label = ready_.rules.anonymous ? candidate(id).shown_name : in_words(task.sources),
                .state = same ? State::same : state_for(id),
                .student = candidate(id)};
    }

    Destination of(const Arrival& arrival) const {
        const store::Delivery& delivery = arrival.delivery;
        Destination place{.key = arrival.key, .label = shown(arrival.label)};
        if (const auto& owner = arrival.owner) {
            place.state = !owner->student.empty()
                              ? (owner->adds ? State::added : state_for(owner->student))
                          : owner->new_name.empty() ? State::left_out
                                                    : State::new_student;
            place.student =
                owner->student.empty() ? Candidate{"", owner->new_name} : candidate(owner->student);
            return place;
        }
        using Kept = store::KeptHandIn::State;
        const store::KeptHandIn kept = where(arrival);
        if (kept.state == Kept::waiting) {
            for (const File& file : delivery.files) {
                place.files.push_back(shown(file.path));
            }
            for (const std::string& id : delivery.could_be) {
                if (people_.contains(id)) {
                    place.could_be.push_back(candidate(id));
                }
            }
        } else if (kept.state == Kept::left_out) {
            place.state = State::left_out;
        } else {
            place.student = candidate(kept.student);
            place.state = !arrival.seen                ? state_for(kept.student)
                          : kept.state == Kept::marked ? State::same
                                                       : State::replaced;
        }
        return place;
    }

private:
    Strings all_names() const {
        if (!ready_.rules.anonymous) {
            return {};
        }
        Strings names = record_ != nullptr ? record_->known_names() : Strings{};
        names.insert(names.end(), ready_.names.begin(), ready_.names.end());
        return names;
    }

    std::string shown(const std::string& text) const {
        return ready_.rules.anonymous ? names_.hidden(text) : text;
    }

    store::KeptHandIn where(const Arrival& arrival) const {
        if (arrival.seen) {
            return *arrival.seen;
        }
        if (record_ != nullptr) {
            return record_->destination(arrival.delivery);
        }
        if (arrival.delivery.claim == store::Delivery::Claim::own) {
            return {.student = arrival.delivery.person.id};
        }
        return {.state = store::KeptHandIn::State::waiting};
    }

    Candidate candidate(const std::string& id) const {
        if (ready_.rules.anonymous) {
            return {id, store::alias_of(scheme_.id, id)};
        }
        const bool recorded = enrolled_.contains(id) && enrolled_.at(id)->person.name != id;
        return {id, recorded               ? enrolled_.at(id)->person.name
                    : people_.contains(id) ? people_.at(id)
                                           : id};
    }

    bool has_work(const std::string& id) const {
        return enrolled_.contains(id) && enrolled_.at(id)->code != fingerprint(Files{});
    }

    State state_for(const std::string& id) const {
        return has_work(id)             ? State::changed
               : enrolled_.contains(id) ? State::first_work
                                        : State::new_student;
    }

    const Preparation& ready_;
    const Scheme& scheme_;
    const store::Record* record_;
    store::Names names_;
    std::map<std::string, std::string> people_;
    std::map<std::string, const store::Enrolment*> enrolled_;
};

}  // namespace

Preview preview_class(const ClassJob& job, const Scheme& scheme) {
    const std::optional<store::Record> record = open_record(job, scheme);
    const store::Record* held = record ? &*record : nullptr;
    const Preparation ready = prepare_run(job, scheme, held);
    const Previewer previewer(ready, scheme, held);
    Preview preview{.layout = ready.layout,
                    .students = previewer.students(),
                    .warnings = ready.shown_warnings()};
    for (const Arrival& arrival : ready.arrivals) {
        preview.hand_ins.push_back(previewer.of(arrival));
    }
    for (const Task& task : ready.plan.tasks) {
        if (task.load) {
            preview.hand_ins.push_back(previewer.of(task));
        }
    }
    std::ranges::stable_sort(preview.hand_ins, {}, [](const Destination& place) {
        return std::pair(place.state, place.student.shown_name);
    });
    if (ready.list.changed && ready.roster) {
        preview.class_list = fs::path(ready.roster->path).filename();
    }
    return preview;
}

}  // namespace grader::marking
