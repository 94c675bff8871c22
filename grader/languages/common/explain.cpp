#include "grader/languages/common/explain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/assets.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/syntax/syntax.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::languages {
namespace {

constexpr std::size_t errors_shown = 3;
constexpr std::size_t calls_shown = 4;
constexpr std::size_t longest_line = 300;

Strings content_lines(const std::string& asset_path) {
    Strings lines = lines_of(asset("languages/" + asset_path));
    std::erase_if(lines, [](const auto& line) { return line.empty() || line.starts_with('#'); });
    return lines;
}

const File* file_meant(const Sources& sources, std::string_view name) {
    const std::string work = std::string(sandbox::work_folder) + "/";
    for (const std::string_view prefix : {std::string_view(work), std::string_view("./")}) {
        if (name.starts_with(prefix)) {
            name.remove_prefix(prefix.size());
        }
    }
    if (const File* file = file_at(sources.files, folder_of(sources.main_file).append(name))) {
        return file;
    }
    return file_at(sources.files, name);
}

std::string place_of(const SourceLine& line) {
    return fmt::format("line {} of `{}`", line.number, line.file);
}

std::string sentences(Strings parts) {
    std::erase(parts, "");
    return valid_utf8(join(parts, " "));
}

std::string cannot_run(const std::string& lacking) {
    return fmt::format("Your program cannot be run here, because it uses {}. This costs no marks.",
                       shorten(lacking, longest_line));
}

/// The stack runs out in whatever helper comes last. The call to blame is one that is repeated.
std::vector<Diagnostic> from_the_cause(const std::vector<Diagnostic>& calls,
                                       const std::string& error) {
    if (!partial_match(error, text::with_word_lists("{overflow_error}"))) {
        return calls;
    }
    const auto cause = std::ranges::find_if(calls, [&](const Diagnostic& call) {
        return std::ranges::count_if(calls, [&](const Diagnostic& other) {
                   return other.line == call.line && other.file == call.file;
               }) > 2;
    });
    return cause != calls.end() ? std::vector(cause, calls.end()) : calls;
}

}  // namespace

std::optional<std::string> Advice::on(std::string_view message) const {
    const std::string text = shorten(message, 2 * longest_line);
    const Strings lines = content_lines(asset_path_);
    for (auto next = lines.begin(); next != lines.end();) {
        const RE2& pattern = syntax::compiled(*next++);
        Strings explanation;
        while (next != lines.end() && next->starts_with(' ')) {
            explanation.emplace_back(trim(*next++));
        }
        if (std::string words; RE2::Extract(text, pattern, sentences(explanation), &words)) {
            return words;
        }
    }
    return std::nullopt;
}

std::optional<SourceLine> source_line(const Sources& sources, std::string_view file, int line) {
    const File* meant = file_meant(sources, file);
    if (meant == nullptr || line < 1) {
        return std::nullopt;
    }
    const Strings lines = lines_of(meant->content);
    if (lines.empty()) {
        return std::nullopt;
    }
    // An error at the end of the input may be placed one line past it.
    const std::size_t number = std::min(static_cast<std::size_t>(line), lines.size());
    return SourceLine{valid_utf8(meant->path), static_cast<int>(number),
                      shorten(lines[number - 1], longest_line)};
}

Build failed_build(const Sources& sources, const std::vector<Diagnostic>& errors,
                   const Advice& advice, const std::optional<std::string>& lacking) {
    Build build;
    build.outcome = lacking ? Build::Outcome::unsupported : Build::Outcome::faulty;
    Evidence& evidence = build.evidence;
    evidence.doubt = lacking ? Unsure::lack : Unsure::unclear;
    Strings report;
    for (const Diagnostic& error : errors) {
        const auto line = source_line(sources, error.file, error.line);
        std::string entry = shorten(error.text, longest_line);
        if (line) {
            build.faulty_lines.push_back(*line);
            entry =
                fmt::format("{}:{}: {}\n    {}", line->file, line->number, entry, trim(line->text));
        }
        if (report.size() < errors_shown && !is_among(entry, report)) {
            report.push_back(entry);
        }
    }
    evidence.report = join(report, "\n");
    evidence.source = source_line(sources, errors.front().file, errors.front().line);
    const std::string where = evidence.source ? " on " + place_of(*evidence.source) : "";
    evidence.message =
        lacking ? cannot_run(*lacking)
                : sentences({"Your program does not compile: there is an error" + where + ".",
                             advice.on(errors.front().text).value_or("")});
    return build;
}

Build failed_start(const Sources& sources, const Diagnostic& error, const Advice& advice,
                   const std::optional<std::string>& lacking) {
    Build build = failed_build(sources, {error}, advice, lacking);
    build.evidence.message = replace_all(build.evidence.message, "does not compile: there is an",
                                         "cannot start: there is a syntax");
    return build;
}

Build unsupported_build(const std::string& lacking) {
    Build build;
    build.outcome = Build::Outcome::unsupported;
    build.evidence = {.message = cannot_run(lacking), .doubt = Unsure::lack};
    return build;
}

Crash crash_of(const Sources& sources, const std::string& error,
               const std::vector<Diagnostic>& calls, const Advice& advice,
               const std::optional<std::string>& lacking) {
    Crash crash;
    Evidence& evidence = crash.evidence;
    Strings report{shorten(error, longest_line)};
    for (const Diagnostic& call : from_the_cause(calls, error)) {
        const auto line = source_line(sources, call.file, call.line);
        if (!line) {
            continue;
        }
        evidence.source = evidence.source.value_or(*line);
        const std::string entry =
            fmt::format("  at {}:{}{}\n    {}", line->file, line->number,
                        call.text.empty() ? "" : ", in " + call.text, trim(line->text));
        if (!is_among(entry, report)) {
            report.push_back(entry);
        }
        if (report.size() > calls_shown) {
            break;
        }
    }
    evidence.report = valid_utf8(join(report, "\n"));
    const std::string where = evidence.source ? " on " + place_of(*evidence.source) : "";
    crash.error = shorten(trim(error.substr(0, error.find_first_of(":\n"))), 80);
    crash.unwritten = partial_match(crash.error, text::with_word_lists("{unwritten_error}"));
    const std::string with = crash.error.empty() ? "" : " with `" + crash.error + "`";
    // A stub throws what an unfinished library would.
    crash.unsupported = lacking && !(crash.unwritten && evidence.source &&
                                     contains(evidence.source->text, crash.error));
    evidence.doubt = crash.unsupported ? Unsure::lack : Unsure::unclear;
    evidence.message = crash.unsupported ? cannot_run(*lacking)
                                         : sentences({"Your program crashed" + where + with + ".",
                                                      advice.on(error).value_or("")});
    return crash;
}

bool is_misspelling(std::string_view word, const Strings& known) {
    return word.size() < 40 && !is_among(word, known) &&
           std::ranges::any_of(known, [&](const std::string& name) {
               return edit_distance(lower(word), lower(name)) <= (name.size() < 4 ? 0U : 1U);
           });
}

Strings word_list(const std::string& asset_path) {
    return split(join(content_lines(asset_path), " "), ' ');
}

}  // namespace grader::languages
