#include "grader/languages/hand_in_habits.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/files/archive.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::languages {
namespace {

/// A source file with more lines of code than this is somebody's work.
constexpr std::ptrdiff_t longest_starter = 30;

bool looks_like_code(const std::string& line) {
    static const RE2 code(R"(^\s*(?:[\w.\[\]]+\s*[-+*]?=\s*\S|[\w.]+\(.*\)|\w.*[;{]\s*$|)"
                          R"([a-z]\w* .*\(.*\).*:\s*$|(?:if|elif|while|for) .*:\s*$|return\b))");
    return partial_match(line, code);
}

std::ptrdiff_t lines_of_code(const std::string& text) {
    return std::ranges::count_if(lines_of(text), looks_like_code);
}

/// Keeps what lies between fences, unless there is code before them: they are then its own text.
std::string without_fences(const std::string& code) {
    static const RE2 fence(R"(\s*```[\w+#]*\s*)");
    const auto is_fence = [&](const std::string& line) { return full_match(line, fence); };
    Strings lines = split(code, '\n');
    const auto first = std::ranges::find_if(lines, is_fence);
    if (first == lines.end()) {
        return code;
    }
    const bool opens = std::none_of(lines.begin(), first, [](const std::string& line) {
        return line.find_first_of("\"(=/#") != std::string::npos || contains(line, "'''");
    });
    const bool only_closes = trim(join(Strings(first + 1, lines.end()), "")).empty();
    if (!opens && !only_closes) {
        return code;
    }
    bool inside = only_closes;
    for (std::string& line : lines) {
        const bool turns = is_fence(line);
        inside = inside != turns;
        if (turns || !inside) {
            line.clear();
        }
    }
    return join(lines, "\n");
}

/// Such spaces may be meant where they stand only in quotes.
std::string with_plain_spaces(std::string code) {
    static const RE2 space(R"([\x{A0}\x{2002}-\x{200A}\x{202F}\x{3000}])");
    static const RE2 invisible(R"([\x{200B}\x{2060}\x{FEFF}])");
    static const RE2 quoted(R"("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')");
    if (!partial_match(code, space) && !partial_match(code, invisible)) {
        return code;
    }
    std::string bare = code;
    RE2::GlobalReplace(&bare, quoted, "");
    if (partial_match(bare, space) || partial_match(bare, invisible)) {
        RE2::GlobalReplace(&code, space, " ");
        RE2::GlobalReplace(&code, invisible, "");
    }
    return code;
}

/// Roughly, a line for each paragraph of a Word or OpenDocument file; empty for any other.
std::string paragraphs_of(const File& document) {
    static const RE2 line_end(R"(</(?:w|text):p>|<(?:w:br|text:line-break)\b[^>]*>)");
    static const RE2 tag("<[^>]*>");
    static const RE2 entity(R"(&\w+;)");
    std::string text;
    try {
        intake::Allowance left = intake::student_allowance;
        for (const intake::Item& item : intake::unpack_in_memory(document.content, left)) {
            if (item.kind == intake::Item::Kind::file &&
                (item.path == "word/document.xml" || item.path == "content.xml")) {
                text = item.read();
            }
        }
    } catch (const intake::BadArchive&) {
        return "";
    }
    RE2::GlobalReplace(&text, line_end, "\n");
    RE2::GlobalReplace(&text, tag, "");
    RE2::GlobalReplace(&text, entity, "?");
    return with_plain_spaces(text);
}

}  // namespace

std::string without_paste_marks(const std::string& code) {
    return with_plain_spaces(contains(code, "```") ? without_fences(code) : code);
}

const File* document_with_the_work(const Files& files, const Candidates& candidates) {
    static const Strings readable{".docx", ".odt"};
    static const Strings opaque{".doc", ".rtf", ".pdf",  ".pages", ".pptx",
                                ".png", ".jpg", ".jpeg", ".heic"};
    static const RE2 comments_alone(R"((?:\s|#[^\n]*|//[^\n]*|%[^\n]*|(?s:/\*.*?\*/))*)");
    const auto has_no_code = [&](const Candidate& one) {
        return one.file->content.size() < 4096 && full_match(one.file->content, comments_alone);
    };
    const auto holds_more = [&](const File& document) {
        std::ptrdiff_t written = 0;
        for (const Candidate& one : candidates) {
            written += is_ready_made(*one.language) ? longest_starter + 1
                                                    : lines_of_code(one.file->content);
        }
        return written <= longest_starter && lines_of_code(paragraphs_of(document)) > written + 1;
    };
    const auto found = std::ranges::find_if(files, [&](const File& file) {
        const bool is_readable = is_among(extension_of(file.path), readable);
        return (is_readable || is_among(extension_of(file.path), opaque)) &&
               (std::ranges::all_of(candidates, has_no_code) || (is_readable && holds_more(file)));
    });
    return found == files.end() ? nullptr : &*found;
}

std::optional<SourceLine> line_with_full_path(const Sources& sources, const Language& language) {
    static const RE2 path(
        R"((?m)^([^#/\n"']*(?:"[^"\n]*"[^#/\n"']*|'[^'\n]*'[^#/\n"']*)*)["'](?:[A-Za-z]:[\\/]|)"
        R"(/(?:Users|Volumes|home|content|kaggle|workspaces|storage)/)[^"'\n]*\.\w{1,5}["'])");
    static const RE2 sign(R"(["'](?:[A-Za-z]:[\\/]|/[UVhckws]))");
    for (const File& file : sources.files) {
        re2::StringPiece before;
        if (is_written_in(file, language) && partial_match(file.content, sign) &&
            partial_match(file.content, path, &before)) {
            const auto line = std::count(file.content.data(), before.data(), '\n') + 1;
            return SourceLine{valid_utf8(file.path), static_cast<int>(line),
                              shorten(lines_of(file.content).at(line - 1), 300)};
        }
    }
    return std::nullopt;
}

}  // namespace grader::languages
