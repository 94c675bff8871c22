#include "grader/intake/files/names.hpp"

#include <fmt/format.h>

#include "grader/base/pattern.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::intake {
namespace {

bool has_extension(std::string_view path, std::string_view extensions) {
    const std::string extension = extension_of(path);
    return !extension.empty() && contains(extensions, extension + " ");
}

}  // namespace

std::string first_part(std::string_view path) {
    return std::string(path.substr(0, path.find('/')));
}

std::string after_first_part(std::string_view path) {
    const std::size_t slash = path.find('/');
    return slash == std::string_view::npos ? "" : std::string(path.substr(slash + 1));
}

std::string last_part(std::string_view path) {
    return std::string(path.substr(path.rfind('/') + 1));
}

std::string before_last_part(std::string_view path) {
    return std::string(path.substr(0, path.rfind('/') + 1));
}

std::string extension_of(std::string_view path) {
    const std::string name = lower(last_part(path));
    const std::size_t dot = name.rfind('.');
    if (dot == std::string::npos || dot == 0) {
        return "";
    }
    const bool packed_tar = dot > 4 && name.substr(0, dot).ends_with(".tar") &&
                            contains(".gz .bz2 .xz .zst ", name.substr(dot) + " ");
    return name.substr(packed_tar ? dot - 4 : dot);
}

std::string without_extension(std::string_view path) {
    return std::string(path.substr(0, path.size() - extension_of(path).size()));
}

bool is_archive_name(std::string_view path) {
    return extension_of(path).starts_with(".tar.") ||
           has_extension(path, ".zip .tar .tgz .tbz2 .txz .7z .rar ");
}

bool is_source_name(std::string_view path) {
    return text::is_listed(extension_of(path), "source_ending");
}

bool is_binary_name(std::string_view path) {
    return is_archive_name(path) ||
           has_extension(path,
                         ".pdf .png .jpg .jpeg .gif .bmp .webp .heic .doc .docx .odt .pages .xlsx "
                         ".pptx .jar .exe .bin .pickle .pkl ");
}

bool is_build_product(std::string_view path) {
    static const RE2 output_folder("(?i)(^|/)(bin|x64|x86)/(debug|release)/");
    return has_extension(path, ".class .o .pyc .pdb .ilk .idb .tlog .ipch ") ||
           (!is_source_name(path) && partial_match(path, output_folder));
}

std::size_t clutter_length(std::string_view path) {
    // Beginners do save their work in venv/, so only the tool's own parts of it are clutter.
    static const RE2 clutter(
        R"((?i)(?:^|/)(__MACOSX|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini|~\$[^/]*|\.~lock[^/]*)"
        R"(|\.(?:git|svn|hg|idea|vs|vscode|settings|gradle|metadata|cache|upm|pythonlibs))"
        R"(|\.(?:ipynb_checkpoints|mypy_cache|pytest_cache|gitignore|gitattributes|gitkeep))"
        R"(|__pycache__|node_modules|site-packages|CMakeFiles|cmake-build-[^/]*|nbproject)"
        R"(|\.?venv/(?:bin|scripts|lib|lib64|include)|pyvenv\.cfg|obj/(?:debug|release|x64|x86))"
        R"(|[^/]*\.sw[op]|[^/]*\.\w+~|[^/]*Zone\.Identifier)(?:/|$))");
    re2::StringPiece found;
    if (!partial_match(path, clutter) || !partial_match(path, clutter, &found)) {
        return 0;  // The first search, which captures nothing, is much the quicker.
    }
    return static_cast<std::size_t>(found.data() - path.data()) + found.size();
}

std::string some_of(Strings names, std::size_t most) {
    if (names.size() > most + 1) {
        const std::size_t more = names.size() - most;
        names.resize(most);
        names.push_back(fmt::format("{} more", more));
    }
    return in_words(names);
}

}  // namespace grader::intake
