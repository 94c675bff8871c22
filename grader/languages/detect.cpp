#include "grader/languages/detect.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/languages/candidates.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/hand_in_habits.hpp"
#include "grader/languages/registry.hpp"

namespace grader::languages {
namespace {

constexpr std::size_t largest_source = 1U << 20U;

bool is_teachers_choice(const Candidate& one, const Submission& submission) {
    return one.file->path == submission.main_file || one.path == submission.main_file;
}

/// A line or two, such as an editor's "Hello, world", beside a far longer program under another
/// name.
bool are_stubs_beside(const Candidates& named, const Candidates& misnamed) {
    std::string code;
    for (const Candidate& one : named) {
        code += std::string(trim(one.file->content)) + "\n";
    }
    return lines_of(code).size() <= 2 && std::ranges::any_of(misnamed, [&](const Candidate& one) {
               return lines_of(one.file->content).size() >= 10 &&
                      one.file->content.size() > 4 * code.size();
           });
}

/// Sources come before executables, and a proper name before a guess.
Candidates candidates_in(const Submission& submission, const Languages& languages) {
    Candidates best;
    for (const auto search : {found_by_name, found_by_content, found_ready_made}) {
        Candidates found = search(submission.files, languages);
        const auto chosen = [&](const Candidate& one) {
            return is_teachers_choice(one, submission);
        };
        if (const auto choice = std::ranges::find_if(found, chosen); choice != found.end()) {
            std::iter_swap(found.begin(), choice);
            return found;
        }
        if (best.empty() || (search == found_by_content && are_stubs_beside(best, found))) {
            best = std::move(found);
        }
        if (!best.empty() && submission.main_file.empty() && search != found_by_name) {
            break;
        }
    }
    return best;
}

Files files_to_build(const Files& files, const Candidates& candidates, const Candidate& main,
                     Strings& notes) {
    Files kept;
    for (const Candidate& one : candidates) {
        if (one.path != one.file->path && one.language == main.language &&
            file_at(kept, one.path) == nullptr) {
            kept.push_back({one.path, one.file->content});
            notes.push_back(fmt::format("`{}` holds {} code, so it was read as `{}`.",
                                        one.file->path, one.language->title(), one.path));
        }
    }
    for (const File& file : files) {
        const bool renamed = std::ranges::any_of(candidates, [&](const Candidate& one) {
            return one.file == &file && one.path != file.path && one.language == main.language;
        });
        if (!renamed && file_at(kept, file.path) == nullptr &&
            (&file == main.file || !is_by_product(file))) {
            kept.push_back(file);
        }
    }
    std::ranges::sort(kept, {}, &File::path);
    return kept;
}

void forgive_habits(Detection& detection) {
    for (File& file : detection.sources.files) {
        if (is_written_in(file, *detection.language) && is_text(file)) {
            if (std::string typed = without_paste_marks(file.content); typed != file.content) {
                file.content = std::move(typed);
                detection.notes.push_back(
                    fmt::format("`{}` was marked without the fences or no-break spaces that were "
                                "pasted with it.",
                                file.path));
            }
        }
    }
    if (const auto line = line_with_full_path(detection.sources, *detection.language)) {
        detection.notes.push_back(fmt::format(
            "Line {} of `{}` gives a file's full path on your own computer. Here it was taken to "
            "mean the file of that name beside your program; the name alone works anywhere.",
            line->number, line->file));
    }
}

Detection program_among(const Submission& submission, const Candidates& candidates,
                        const Languages& languages) {
    const Candidates ranked = likely_main_files(candidates);
    const Candidate& first = candidates.front();
    const bool chosen = is_teachers_choice(first, submission);
    const Candidate& main = chosen ? first : ranked.front();
    Detection detection;
    detection.language = main.language;
    detection.sources.main_file = main.path;
    detection.sources.reads_as = seeming_language(main);
    detection.sources.files = files_to_build(submission.files, candidates, main, detection.notes);
    forgive_habits(detection);
    for (const Candidate& other : ranked) {
        if (other.file != main.file) {
            detection.other_main_files.push_back(other.file->path);
        }
    }
    // Code under a name such as `game.txt` can be chosen, and so can what it was preferred to.
    const auto other_search = main.path == main.file->path ? found_by_content : found_by_name;
    for (const Candidate& other : other_search(submission.files, languages)) {
        if (std::ranges::count(candidates, other.file, &Candidate::file) == 0) {
            detection.other_main_files.push_back(other.file->path);
        }
    }
    if (!chosen && !detection.other_main_files.empty()) {
        detection.notes.push_back(fmt::format(
            "More than one file could be the program; `{}` was marked.", main.file->path));
    }
    return detection;
}

/// The title of a language that some file is written in, though no program was found.
std::optional<std::string> other_language_in(const Files& files) {
    for (const auto search : {found_by_name, found_by_content}) {
        if (const Candidates found = search(files, all_languages()); !found.empty()) {
            return likely_main_files(found).front().language->title();
        }
    }
    return foreign_language_in(files);
}

Detection no_program(Detection::Outcome outcome, std::string message) {
    Detection detection;
    detection.outcome = outcome;
    detection.message = std::move(message);
    return detection;
}

Detection why_no_program(const Files& files, const Languages& allowed) {
    using enum Detection::Outcome;
    if (std::ranges::all_of(files, is_blank)) {
        return no_program(empty,
                          "What you handed in is empty. Save your work, and check the file "
                          "before you hand it in.");
    }
    if (const auto title = other_language_in(files)) {
        Strings titles;
        for (const Language* language : allowed) {
            titles.push_back(language->title());
        }
        const std::string written = "Your answer is written in " + *title;
        return allowed.empty()
                   ? no_program(unreadable, written + ", which cannot be run here.")
                   : no_program(wrong_language, written + ", but this assignment must be done in " +
                                                    in_words(titles, "or") + ".");
    }
    const auto starts_with = [&](std::string_view mark) {
        return std::ranges::any_of(files, [&](const File& file) {
            return file.content.starts_with(mark) && !is_text(file);
        });
    };
    if (starts_with("MZ")) {
        return no_program(unreadable,
                          "You handed in a Windows program, which cannot be run here. "
                          "Hand in its source code.");
    }
    return no_program(unreadable,
                      "No source code that can be run was found in what you handed "
                      "in. Hand in the program's own file.");
}

}  // namespace

Detection detect(const Submission& submission, const Languages& allowed) {
    const Languages& languages = allowed.empty() ? all_languages() : allowed;
    const Candidates candidates = candidates_in(submission, languages);
    for (const Candidate& one : candidates) {
        if (!is_ready_made(*one.language) && one.file->content.size() > largest_source) {
            return no_program(
                Detection::Outcome::unreadable,
                fmt::format("`{}` is over the limit of {} MB for source code, so it was not run.",
                            one.file->path, largest_source >> 20U));
        }
    }
    if (!candidates.empty() && submission.main_file.empty()) {
        if (const File* document = document_with_the_work(submission.files, candidates)) {
            return no_program(
                Detection::Outcome::unreadable,
                fmt::format("Your work seems to be in `{}`, which cannot be run, and not in `{}`. "
                            "Hand in the program's own file.",
                            document->path, candidates.front().file->path));
        }
    }
    return candidates.empty() ? why_no_program(submission.files, allowed)
                              : program_among(submission, candidates, languages);
}

}  // namespace grader::languages
