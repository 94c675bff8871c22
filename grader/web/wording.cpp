#include "grader/web/wording.hpp"

#include <fmt/chrono.h>

#include <chrono>
#include <utility>

#include "grader/base/text.hpp"

namespace grader::web {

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
