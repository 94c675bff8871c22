#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "grader/web/classes.hpp"
#include "grader/web/editor/drafts.hpp"
#include "grader/web/player.hpp"
#include "grader/web/recent.hpp"

namespace grader::web {

struct Trial;

struct DeskState {
    explicit DeskState(const fs::path& folder)
        : classes(folder), drafts(classes.folder() / ".drafts") {}

    Classes classes;
    Drafts drafts;
    Recent<Player> players{4};
    Recent<Trial> trials{2};
    Recent<const File> downloads{8};
};

/// A request whose path starts `classes/NAME` has a class, and with `students/STEM` a student.
struct Visit {
    const Request& request;
    DeskState& desk;

    const std::string& class_name() const { return request.path.at(1); }
    std::shared_ptr<Classroom> room() const { return desk.classes.open_for_show(class_name()); }
    store::StudentSummary student() const { return room()->student(request.path.at(3)); }
};

// start.cpp
Response start_page(const Visit& visit);
Response start_class(const Visit& visit);
Response mark_again_page(const Visit& visit);
Response mark_again(const Visit& visit);
Response choose_main_file(const Visit& visit);

// class_list.cpp
Response rename_class(const Visit& visit);
Response delete_class(const Visit& visit);
Response restore_class(const Visit& visit);
Response erase_class(const Visit& visit);
Response restore_backup(const Visit& visit);

// class.cpp
Response class_page(const Visit& visit);
Response marking_progress(const Visit& visit);
Response stop_marking(const Visit& visit);

// student.cpp
Response student_page(const Visit& visit);
Response play_answer(const Visit& visit);

// work.cpp
Response student_file(const Visit& visit);

// review.cpp
Response review_page(const Visit& visit);

// decisions.cpp
Response decide_for_student(const Visit& visit);
Response decide_question(const Visit& visit);
Response decide_for_everyone(const Visit& visit);
Response undo_decision(const Visit& visit);

// comments.cpp
Response comment_on_student(const Visit& visit);
Response comment_on_line(const Visit& visit);
Response change_bank(const Visit& visit);

// corrections.cpp
Response correction_page(const Visit& visit);
Response unclaimed_page(const Visit& visit);
Response correct(const Visit& visit);
Response undo_correction(const Visit& visit, std::int64_t batch);
Response set_student_times(const Visit& visit);

// history.cpp
Response history_page(const Visit& visit);

// similar.cpp
Response similar_page(const Visit& visit);
Response compare_again(const Visit& visit);
Response pair_page(const Visit& visit);

// finish.cpp
Response finish_page(const Visit& visit);
Response print_page(const Visit& visit);
Response download(const Visit& visit);

// gradebook.cpp
Response fill_gradebook(const Visit& visit);
Response make_moodle_feedback(const Visit& visit);

}  // namespace grader::web
