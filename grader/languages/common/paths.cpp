#include "grader/languages/common/paths.hpp"

#include <algorithm>

#include "grader/base/assets.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::languages {
namespace {

bool collides(const Files& files, const std::string& path) {
    return std::ranges::any_of(files, [&](const File& file) {
        return file.path == path || file.path.starts_with(path + "/") ||
               path.starts_with(file.path + "/");
    });
}

}  // namespace

std::string file_name_of(std::string_view path) {
    return std::string(path.substr(path.rfind('/') + 1));
}

std::string stem_of(std::string_view path) {
    const std::string name = file_name_of(path);
    return name.substr(0, name.size() - extension_of(name).size());
}

std::string extension_of(std::string_view path) {
    const std::string name = file_name_of(path);
    const std::size_t dot = name.rfind('.');
    return dot == std::string::npos ? "" : lower(name.substr(dot));
}

std::string folder_of(std::string_view path) {
    return std::string(path.substr(0, path.rfind('/') + 1));
}

const File* file_at(const Files& files, std::string_view path) {
    const auto found = std::ranges::find(files, path, &File::path);
    return found == files.end() ? nullptr : &*found;
}

bool looks_set_aside(std::string_view path) {
    static const RE2 word(text::with_word_lists(
        "((?i:(^|[^a-z]){set_aside}([^a-z]|$))|[a-z]{set_aside_ending}([^a-z]|$))"));
    return partial_match(path, word);
}

Files working_files(const Sources& sources) {
    const std::string folder = folder_of(sources.main_file);
    if (folder.empty()) {
        return sources.files;
    }
    Files files;
    for (const File& file : sources.files) {
        if (file.path.starts_with(folder)) {
            files.push_back({file.path.substr(folder.size()), file.content});
        }
    }
    for (const File& file : sources.files) {
        if (!collides(files, file.path)) {
            files.push_back(file);
        }
    }
    return files;
}

Files data_files(const Sources& sources, const Language& language) {
    Files files = working_files(sources);
    std::erase_if(files, [&](const File& file) { return is_written_in(file, language); });
    return files;
}

File language_asset(const std::string& asset_path) {
    return {file_name_of(asset_path), std::string(asset("languages/" + asset_path))};
}

void add_support(Files& files, const std::string& asset_path) {
    add_support(files, Files{language_asset(asset_path)});
}

void add_support(Files& files, const Files& more) {
    for (const File& file : more) {
        files.push_back({support_folder + file.path, file.content});
    }
}

bool is_written_in(const File& file, const Language& language) {
    return is_among(extension_of(file.path), language.extensions());
}

bool mentions(const Sources& sources, std::string_view text) {
    const auto holds = [&](const File& file) { return contains(file.content, text); };
    return std::ranges::any_of(sources.files, holds) || std::ranges::any_of(sources.helpers, holds);
}

}  // namespace grader::languages
