#include "grader/languages/candidates.hpp"

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/registry.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::languages {
namespace {

constexpr std::size_t largest_binary_data = 4U << 20U;

/// Text that holds code but is not code: rich text, a notebook, a session saved from a shell.
bool is_wrapping(const File& file) {
    static const RE2 start(R"(^\s*(?:\{\\rtf|%PDF|<(?:!DOCTYPE|\?xml|html)|\{\s*"cells"|)"
                           R"([A-Z][a-z]+ \d\.\d+\.\d+ \())");
    return partial_match(file.content, start);
}

bool is_plain(const File& file) {
    return is_text(file) && !is_blank(file) && !is_wrapping(file);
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
    return language_by_name(file) == nullptr && !foreign_by_name(file) &&
           !text::is_listed(extension_of(file.path), "other_kind_ending");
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

}  // namespace

bool is_text(const File& file) {
    return file.content.find('\0') == std::string::npos && is_utf8(file.content);
}

bool is_blank(const File& file) {
    return trim(file.content).empty();
}

bool is_by_product(const File& file) {
    static const RE2 folder(text::with_word_lists("(^|/){by_product_folder}/"));
    return partial_match(file.path, folder) ||
           (!is_text(file) &&
            (text::is_listed(extension_of(file.path), "by_product_ending") ||
             file.content.starts_with("\177ELF") || file.content.size() > largest_binary_data));
}

bool is_ready_made(const Language& language) {
    return language.extensions().empty();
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

std::string seeming_language(const Candidate& one) {
    if (one.language->recognises(one.file->content)) {
        return "";
    }
    const auto other = std::ranges::find_if(all_languages(), [&](const Language* language) {
        return language->recognises(one.file->content);
    });
    return foreign_by_content(*one.file).value_or(
        other == all_languages().end() ? "" : (*other)->title());
}

std::optional<std::string> foreign_language_in(const Files& files) {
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

}  // namespace grader::languages
