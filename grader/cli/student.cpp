#include <fmt/core.h>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/class_summary.hpp"
#include "grader/cli/commands.hpp"
#include "grader/intake/files/names.hpp"

namespace grader::cli {
namespace {

constexpr const char* student_actions =
    "list [STUDENT], rename STUDENT NAME, remove STUDENT, merge STUDENT INTO, split STUDENT TO "
    "FILE..., give HAND-IN TO, or leave-out HAND-IN";

void print_hand_ins(const std::vector<store::KeptHandIn>& hand_ins) {
    for (const store::KeptHandIn& hand_in : hand_ins) {
        const bool replaced = hand_in.state == store::KeptHandIn::State::replaced;
        fmt::print("{}\n", printable(fmt::format(
                               "  {}{}{}: {}", hand_in.label,
                               hand_in.id == 0 ? "" : fmt::format(" (number {})", hand_in.id),
                               replaced ? ", replaced" : "", intake::some_of(hand_in.paths))));
    }
}

/// The id of the waiting hand-in with this name, or with this one file, or else 0.
std::int64_t waiting_hand_in(const store::Record& record, const std::string& word) {
    Strings numbers;
    for (const store::KeptHandIn& hand_in : record.hand_ins()) {
        if (hand_in.name == word || hand_in.paths == Strings{word}) {
            numbers.push_back(std::to_string(hand_in.id));
        }
    }
    if (numbers.size() > 1) {
        throw InputError(
            fmt::format("grader student: several hand-ins are called `{}`; give the "
                        "number, {}",
                        word, in_words(numbers, "or")));
    }
    return numbers.empty() ? 0 : std::stoll(numbers.front());
}

class StudentCommand : public Command {
public:
    std::string name() const override { return "student"; }
    std::string summary() const override {
        return "Rename, remove, merge or split students, or give a hand-in to one";
    }

    std::vector<Argument> arguments() override {
        return {{"DIR", &folder_, "The results folder", true},
                {"ACTION", &words_, student_actions},
                {"--new", &new_, "With split or give: TO is the name of a new student"},
                {"--add", &add_, "With give: join the student's files, and do not replace them"}};
    }

    Exit run() override {
        const store::Record record(folder_);
        if (words_.empty() || is("list", 0) || is("list", 1)) {
            list(record);
            return Exit::done;
        }
        store::Correction correction = asked(record);
        return report_correction(folder_, marking::correct_class(folder_, correction, work_));
    }

private:
    bool is(std::string_view action, std::size_t arguments) const {
        return words_.front() == action && words_.size() == arguments + 1;
    }

    void list(const store::Record& record) const {
        if (words_.size() == 2) {
            print_hand_ins(record.hand_ins(record.find_student(words_[1])));
            return;
        }
        for (const store::StudentSummary& student : record.summaries()) {
            fmt::print("{}\n",
                       printable(fmt::format("{}\t{}\t{}", student.shown_id, student.shown_name,
                                             store::describe_mark(student))));
        }
        std::vector<store::KeptHandIn> waiting = record.hand_ins();
        for (store::KeptHandIn& hand_in : waiting) {
            hand_in.label = record.shown_text(hand_in.label);
            for (std::string& path : hand_in.paths) {
                path = record.shown_text(path);
            }
        }
        if (!waiting.empty()) {
            fmt::print("Waiting for an owner:\n");
            print_hand_ins(waiting);
        }
    }

    /// A hand-in that waits, a student's own, one by its number, or else work on disk.
    void find_hand_in(const store::Record& record, store::Correction& correction) {
        const std::string& word = words_[1];
        correction.hand_in = waiting_hand_in(record, word);
        if (correction.hand_in != 0) {
            return;
        }
        try {
            correction.student = record.find_student(word);
        } catch (const InputError&) {
            if (std::error_code absent; fs::exists(word, absent)) {
                work_ = word;
            } else if (word.size() == 13 && word.find_first_not_of("0123456789") == word.npos) {
                correction.hand_in = std::stoll(word);
            } else {
                throw InputError(fmt::format(
                    "grader student: `{}` is no hand-in, student or file; `grader student {} list` "
                    "names them",
                    word, folder_));
            }
        }
    }

    store::Correction asked(const store::Record& record) {
        using Kind = store::Correction::Kind;
        const bool splits = words_.front() == "split" && words_.size() > 3;
        if ((add_ && !is("give", 2)) || (new_ && !is("give", 2) && !splits)) {
            throw InputError("grader student: --add goes with give, and --new with give or split");
        }
        if (is("rename", 2)) {
            return {
                .kind = Kind::rename, .student = record.find_student(words_[1]), .name = words_[2]};
        }
        if (is("remove", 1)) {
            return {.kind = Kind::remove, .student = record.find_student(words_[1])};
        }
        if (is("merge", 2)) {
            return {Kind::merge, record.find_student(words_[1]), record.find_student(words_[2])};
        }
        store::Correction correction{.kind = Kind::give, .adds = add_};
        if (splits) {
            correction = {.kind = Kind::split,
                          .student = record.find_student(words_[1]),
                          .paths = {words_.begin() + 3, words_.end()}};
        } else if (is("give", 2) || is("leave-out", 1)) {
            find_hand_in(record, correction);
        } else {
            throw InputError(fmt::format("grader student: after DIR, give {}", student_actions));
        }
        if (is("leave-out", 1)) {
            if (correction.hand_in == 0) {
                throw InputError(fmt::format(
                    "grader student: no hand-in `{}` waits for an owner; `remove` takes a student",
                    words_[1]));
            }
            correction.kind = Kind::leave_out;
        } else if (new_) {
            correction.name = words_[2];
        } else {
            correction.to = record.find_student(words_[2]);
        }
        return correction;
    }

    std::string folder_;
    Strings words_;
    bool new_ = false;
    bool add_ = false;
    fs::path work_;
};

}  // namespace

std::unique_ptr<Command> student_command() {
    return std::make_unique<StudentCommand>();
}

}  // namespace grader::cli
