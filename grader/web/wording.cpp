#include "grader/web/wording.hpp"

#include <fmt/chrono.h>

#include <chrono>
#include <utility>

#include "grader/base/text.hpp"

namespace grader::web {
namespace {

std::string_view desk_cure(intake::Warning::Kind kind) {
    using enum intake::Warning::Kind;
    switch (kind) {
    case scale:
        return "Under “Add work, or mark again”, give Grades with the scale’s names.";
    case unread_times:
        return "You can give a time on a student’s page, under “Correct this student”.";
    case not_listed:
    case namesakes:
        return "“Correct this student”, on their page, can rename, merge or remove them.";
    default:
        return "";
    }
}

}  // namespace

std::string in_desk_words(const intake::Refusal& refusal) {
    const std::string cure(desk_cure(refusal.warning.kind));
    return cure.empty() ? refusal.brief() : refusal.brief() + ". " + cure;
}

Strings warnings_for_desk(const intake::Warnings& warnings) {
    Strings sentences;
    for (const intake::Warning& warning : warnings) {
        if (warning.kind != intake::Warning::Kind::no_owner) {
            sentences.emplace_back(
                trim(fmt::format("{} {}", warning.sentence(), desk_cure(warning.kind))));
        }
    }
    return sentences;
}

std::string in_desk_words(std::string message) {
    // Whole phrases come before the flags that they hold.
    for (const auto& [command, desk] : {
             std::pair{"add --deadline \"2030-03-01 16:00\", or --late-penalty none",
                       "give one, or type `none` as the late penalty"},
             {"give --earlier another class", "choose another class"},
             {"use an id that `grader similar` lists", "choose a pair from the Similarity page"},
             {"; `grader new FOLDER` makes one", ""},
             {"; `grader new FOLDER` starts one", ""},
             {"run the command again", "try again"},
             {"run `grader doctor`", "type `grader doctor` in a terminal"},
             {"--deadline", "Deadline"},
             {"--late-penalty", "Late penalty"},
             {"--bands", "Grades"},
             {"--extensions", "Extensions"},
             {"--times", "Hand-in times"},
             {"--roster", "Class list"},
             {"--main ", "The file to mark, "},
         }) {
        message = replace_all(std::move(message), command, desk);
    }
    return message;
}

std::string date_of(store::Time time) {
    return std::string(
        trim(fmt::format("{:%e %b %Y}", fmt::gmtime(static_cast<std::time_t>(time)))));
}

std::string date_of(const fs::path& file) {
    std::error_code absent;
    const auto written = std::chrono::file_clock::to_sys(fs::last_write_time(file, absent));
    const auto time = std::chrono::time_point_cast<std::chrono::seconds>(written);
    return absent
               ? ""
               : std::string(trim(fmt::format(
                     "{:%e %b %Y}", fmt::localtime(std::chrono::system_clock::to_time_t(time)))));
}

}  // namespace grader::web
