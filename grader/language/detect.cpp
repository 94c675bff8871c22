#include "grader/language/detect.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/language/common/explain.hpp"
#include "grader/language/common/paths.hpp"
#include "grader/language/foreign.hpp"
#include "grader/language/main_file.hpp"
#include "grader/language/registry.hpp"

namespace grader::language {
namespace {

using Languages = std::vector<const Language*>;
using Candidates = std::vector<Candidate>;

constexpr std::size_t largest_binary_data = 4U << 20U;
constexpr std::size_t largest_source = 1U << 20U;

bool is_text(const File& file) {
    return file.content.find('\0') == std::string::npos && is_utf8(file.content);
}

bool is_blank(const File& file) {
    return trim(file.content).empty();
}

/// Text that holds code but is not code: rich text, a notebook, a session saved from a shell.
bool is_wrapping(const File& file) {
    static const RE2 start(R"(^\s*(?:\{\\rtf|%PDF|<(?:!DOCTYPE|\?xml|html)|\{\s*"cells"|)"
                           R"(Python \d\.\d+\.\d+ \())");
    return RE2::PartialMatch(file.content, start);
}

bool is_plain(const File& file) {
    return is_text(file) && !is_blank(file) && !is_wrapping(file);
}

/// What an editor or a compiler made, which no program reads.
bool is_by_product(const File& file) {
    static const RE2 folder(R"((?:^|/)(?:obj|bin/(?:Debug|Release)|\.vs|\.idea|\.?venv|CMakeFiles|)"
                            R"(site-packages|__pycache__|node_modules)/)");
    static const Strings endings{".exe", ".dll", ".pdb", ".obj", ".o",    ".class", ".pyc",
                                 ".ilk", ".idb", ".suo", ".pch", ".ipch", ".jar"};
    return RE2::PartialMatch(file.path, folder) ||
           (!is_text(file) &&
            (is_among(extension_of(file.path), endings) || file.content.starts_with("\177ELF") ||
             file.content.size() > largest_binary_data));
}

bool is_ready_made(const Language& language) {
    return language.extensions().empty();
}

const Language* language_by_name(const File& file) {
    for (const Language* language : all_languages()) {
        if (is_written_in(file, *language)) {
            return language;
        }
    }
    return nullptr;
}

bool name_says_nothing(const File& file) {
    static const Strings telling{".h",   ".hpp", ".hh",   ".md", ".html", ".json", ".xml",
                                 ".csv", ".yml", ".yaml", ".sh", ".bat",  ".cmake"};
    return language_by_name(file) == nullptr && !foreign_by_name(file) &&
           !is_among(extension_of(file.path), telling);
}

/// "game.py" for "game.txt" and for "game.py.txt".
std::string proper_path(const File& file, const Language& language, const Files& others) {
    if (is_ready_made(language)) {
        return file.path;
    }
    std::string path = file.path;
    if (extension_of(path) == ".txt") {
        path.resize(path.size() - 4);
    }
    if (!is_written_in({path, ""}, language)) {
        path += language.extensions().front();
    }
    const File* taken = file_at(others, path);
    return taken == nullptr || is_blank(*taken) ? path : file.path + language.extensions().front();
}

Candidates found_by_name(const Files& files, const Languages& languages) {
    Candidates found;
    for (const File& file : files) {
        const Language* language = language_by_name(file);
        if (std::ranges::count(languages, language) > 0 && is_plain(file) && !is_by_product(file)) {
            found.push_back({&file, language, file.path});
        }
    }
    return found;
}

const Language* language_by_content(const File& file, const Languages& preferred) {
    if (const Language* named = language_by_name({stem_of(file.path), ""})) {
        return named;
    }
    if (foreign_by_content(file)) {
        return nullptr;
    }
    for (const Languages* languages : {&preferred, &all_languages()}) {
        for (const Language* language : *languages) {
            if (!is_ready_made(*language) && language->recognises(file.content)) {
                return language;
            }
        }
    }
    return nullptr;
}

Candidates found_by_content(const Files& files, const Languages& languages) {
    Candidates found;
    for (const File& file : files) {
        if (name_says_nothing(file) && is_plain(file) && !is_by_product(file)) {
            const Language* language = language_by_content(file, languages);
            if (std::ranges::count(languages, language) > 0) {
                found.push_back({&file, language, proper_path(file, *language, files)});
            }
        }
    }
    return found;
}

Candidates found_ready_made(const Files& files, const Languages& languages) {
    Candidates found;
    for (const Language* language : languages) {
        for (const File& file : files) {
            if (is_ready_made(*language) && language->recognises(file.content)) {
                found.push_back({&file, language, file.path});
            }
        }
    }
    return found;
}

/// Sources come before executables, and a proper name before a guess.
Candidates candidates_in(const Submission& submission, const Languages& languages) {
    Candidates best;
    for (const auto search : {found_by_name, found_by_content, found_ready_made}) {
        Candidates found = search(submission.files, languages);
        const auto chosen = [&](const Candidate& one) {
            return one.file->path == submission.main_file || one.path == submission.main_file;
        };
        if (const auto choice = std::ranges::find_if(found, chosen); choice != found.end()) {
            std::iter_swap(found.begin(), choice);
            return found;
        }
        if (best.empty()) {
            best = std::move(found);
        }
        if (!best.empty() && submission.main_file.empty()) {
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

Detection program_among(const Submission& submission, const Candidates& candidates) {
    const Candidates ranked = likely_main_files(candidates);
    const Candidate& first = candidates.front();
    const bool chosen =
        first.file->path == submission.main_file || first.path == submission.main_file;
    const Candidate& main = chosen ? first : ranked.front();
    Detection detection;
    detection.language = main.language;
    detection.sources.main_file = main.path;
    detection.sources.files = files_to_build(submission.files, candidates, main, detection.notes);
    for (const Candidate& other : ranked) {
        if (other.file != main.file) {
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
    for (const File& file : files) {
        if (is_plain(file) && !is_by_product(file)) {
            if (auto title =
                    name_says_nothing(file) ? foreign_by_content(file) : foreign_by_name(file)) {
                return title;
            }
        }
    }
    return std::nullopt;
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
    const Candidates candidates =
        candidates_in(submission, allowed.empty() ? all_languages() : allowed);
    for (const Candidate& one : candidates) {
        if (!is_ready_made(*one.language) && one.file->content.size() > largest_source) {
            return no_program(
                Detection::Outcome::unreadable,
                fmt::format("`{}` is over the limit of {} MB for source code, so it was not run.",
                            one.file->path, largest_source >> 20U));
        }
    }
    return candidates.empty() ? why_no_program(submission.files, allowed)
                              : program_among(submission, candidates);
}

}  // namespace grader::language
