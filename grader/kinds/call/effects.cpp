#include "grader/kinds/call/effects.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>

#include "grader/base/pattern.hpp"
#include "grader/check/code/classes.hpp"
#include "grader/check/wording.hpp"
#include "grader/languages/call/harness.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/registry.hpp"
#include "grader/syntax/names.hpp"
#include "grader/syntax/tree.hpp"
#include "grader/text/tokens.hpp"

namespace grader::check {
namespace {

Effects::Pieces pieces_in(const yaml::Value& value) {
    if (value.is_text() && !value.is_quoted() && value.text() == "true") {
        return {{""}};
    }
    Effects::Pieces pieces;
    for (const yaml::Value& item : value.items()) {
        pieces.push_back(item.is_text() ? split(item.text(), '|') : item.texts());
        if (pieces.back().empty() || std::ranges::any_of(pieces.back(), [](const std::string& one) {
                return text::reduce(one).empty();
            })) {
            item.fault("`" + value.name() + "` needs a word or a number to look for");
        }
    }
    return pieces;
}

/// The place after a piece, at or beyond `from`.
std::optional<std::size_t> end_of(const Strings& piece, const text::Tokens& tokens,
                                  std::size_t from, std::optional<Tolerance> within) {
    static const RE2 padded(R"(0\d+)");
    std::optional<std::size_t> end;
    for (const std::string& choice : piece) {
        const auto is_same = [&](const text::Token& seen, const text::Token& wanted) {
            const std::size_t width = wanted.end - wanted.begin;
            if (full_match(choice.substr(wanted.begin, width), padded)) {
                return seen == wanted && seen.end - seen.begin == width;
            }
            const auto number = parse_number(seen.text);
            const auto other = parse_number(wanted.text);
            return seen == wanted ||
                   (number && other &&
                    within.value_or(usual_tolerance(wanted.text)).allows(*number, *other));
        };
        const text::Tokens words = text::reduce_with_thousands(choice);
        const auto found = std::search(tokens.begin() + static_cast<std::ptrdiff_t>(from),
                                       tokens.end(), words.begin(), words.end(), is_same);
        if (found != tokens.end()) {
            end = std::min(end.value_or(tokens.size()),
                           static_cast<std::size_t>(found - tokens.begin()) + words.size());
        }
    }
    return end;
}

text::Tokens tokens_to_search(std::string text) {
    static const RE2 possessive(R"(['’]s\b)");
    RE2::GlobalReplace(&text, possessive, " s");
    return text::reduce_with_thousands(text);
}

std::string piece_in_words(const Strings& piece) {
    if (piece == Strings{""}) {
        return "a message";
    }
    Strings choices;
    for (const std::string& choice : piece) {
        choices.push_back(parse_number(trim(choice)) ? std::string(trim(choice))
                                                     : in_quotes(choice));
    }
    return in_words(choices, "or");
}

const languages::ObjectTraits* object_traits_of(const languages::Language& language) {
    return language.harness() != nullptr ? language.harness()->object_traits() : nullptr;
}

/// The errors of this language that stand for one that a rubric names, in whatever language.
Strings errors_meant(const languages::Language& language, const std::string& named) {
    const languages::ObjectTraits* own = object_traits_of(language);
    Strings meant;
    for (const languages::Language* other : languages::all_languages()) {
        const languages::ObjectTraits* traits = object_traits_of(*other);
        if (own == nullptr || traits == nullptr) {
            continue;
        }
        for (const auto& [meaning, errors] : traits->errors) {
            if (errors.front() == named) {
                append(meant, own->errors.at(meaning));
            }
        }
    }
    return meant;
}

bool is_same_error(std::string one, std::string other) {
    static const RE2 idle(R"(^.*[.:]|(\w)(?:Error|Exception)$)");
    RE2::GlobalReplace(&one, idle, "\\1");
    RE2::GlobalReplace(&other, idle, "\\1");
    return syntax::same_name(one, other);
}

/// Whether the error is of a class that the student wrote for the one that the rubric names.
bool is_own_version(const Answer& answer, const Raised& raised, const std::string& named) {
    Strings own;
    for (const File& file : answer.sources().files) {
        if (languages::is_written_in(file, answer.language()) ||
            is_among(languages::extension_of(file.path), answer.language().header_extensions())) {
            const syntax::Tree tree(*answer.language().syntax(), file.content);
            for (const syntax::Node& node : tree.root().find({syntax::Role::class_definition})) {
                own.emplace_back(node.part(syntax::Part::name).text());
            }
        }
    }
    const auto is_called = [&](const std::string& name) {
        return std::ranges::any_of(
            names_of_class(answer.context(), named),
            [&](const std::string& one) { return is_same_error(name, one); });
    };
    // A class that has the name is the one meant.
    if (std::ranges::any_of(own, is_called)) {
        return std::ranges::any_of(raised.types, is_called);
    }
    return std::ranges::any_of(raised.types, [&](const std::string& type) {
        return is_among(type.substr(type.find_last_of(".:$+") + 1), own);
    });
}

/// Where a crash names no line, any such statement may be the one.
bool is_thrown_by_hand(const Answer& answer, const languages::Crash& crash) {
    const auto& line = crash.evidence.source;
    return std::ranges::any_of(answer.sources().files, [&](const File& file) {
        if (line && line->file != file.path) {
            return false;
        }
        const syntax::Tree tree(*answer.language().syntax(), file.content);
        return std::ranges::any_of(
            tree.root().find({syntax::Role::throw_statement, syntax::Role::assert_statement}),
            [&](const syntax::Node& node) {
                return !line || (node.line() <= line->number && line->number <= node.last_line());
            });
    });
}

}  // namespace

Effects Effects::read(yaml::Fields& fields) {
    Effects effects{.prints = pieces_in(fields.optional("prints")),
                    .holds = pieces_in(fields.optional("holds")),
                    .shows = pieces_in(fields.optional("shows")),
                    .never = pieces_in(fields.optional("never")),
                    .in_order = fields.optional("in_order").flag()};
    if (const yaml::Value types = fields.optional("raises")) {
        effects.raises = types.texts();
        if (effects.raises == Strings{"false"}) {
            types.fault("a call may never raise an error unless it says so; leave `raises` out");
        }
        effects.raises_itself = std::erase(*effects.raises, "own") > 0;
        std::erase_if(*effects.raises,
                      [](const std::string& type) { return type == "any" || type == "true"; });
    }
    return effects;
}

std::optional<std::string> Effects::fault_in(const std::string& given, const std::string& printed,
                                             std::optional<Tolerance> within) const {
    const auto told = [](const std::string& verb, const std::string& text) {
        return verb + " " + (trim(text).empty() ? "nothing" : in_quotes(text));
    };
    const std::string gave = told(raises ? "raised an error that says" : "gave", given);
    const std::string either = trim(printed).empty() ? gave : told("printed", printed);
    const auto missing = [&](const Pieces& pieces, const std::string& text) {
        const text::Tokens tokens = tokens_to_search(text);
        std::size_t from = 0;
        for (const Strings& piece : pieces) {
            const auto end = end_of(piece, tokens, from, within);
            if (!end) {
                return piece_in_words(piece) + (end_of(piece, tokens, 0, within) ? " later" : "");
            }
            from = in_order ? *end : 0;
        }
        return std::string();
    };
    if (const std::string piece = missing(prints, printed); !piece.empty()) {
        return fmt::format("{}; it should print {}.", told("printed", printed), piece);
    }
    if (const std::string piece = missing(holds, given); !piece.empty()) {
        return fmt::format("{}; that should hold {}.", gave, piece);
    }
    if (const std::string piece = missing(shows, printed + "\n" + given); !piece.empty()) {
        return fmt::format("{}; it should show {}.", either, piece);
    }
    for (const Strings& piece : never) {
        if (missing({piece}, printed + "\n" + given).empty()) {
            return fmt::format("{}; it should not show {}.", either, piece_in_words(piece));
        }
    }
    return std::nullopt;
}

std::optional<std::string> Effects::fault_in(const Answer& answer, const Raised* raised) const {
    const languages::ObjectTraits* traits = object_traits_of(answer.language());
    const std::string verb = traits != nullptr ? traits->raising : "raise";
    if (!raises) {
        return std::nullopt;
    }
    if (raised == nullptr) {
        return fmt::format("did not {} an exception; it should.", verb);
    }
    if (raises_itself && !is_thrown_by_hand(answer, raised->crash)) {
        return fmt::format(
            "ended with the language's own `{}`; your code should test for this, and {} an "
            "exception itself.",
            raised->crash.error, verb);
    }
    Strings wanted;
    for (const std::string& named : *raises) {
        const Strings standard = errors_meant(answer.language(), named);
        if (standard.empty() && is_own_version(answer, *raised, named)) {
            return std::nullopt;
        }
        for (const std::string& meant : standard.empty() ? Strings{named} : standard) {
            if (std::ranges::any_of(
                    raised->types,
                    [&](const std::string& type) { return is_same_error(type, meant); }) ||
                meant == "Exception") {
                return std::nullopt;
            }
            wanted.push_back("`" + meant + "`");
        }
    }
    return wanted.empty() ? std::nullopt
                          : std::optional(fmt::format("ended with `{}`; it should {} {}.",
                                                      raised->crash.error, verb, wanted.front()));
}

bool Effects::may_be_met_by(const Answer& answer, const Raised& raised) const {
    return is_deliberate(answer, raised) ||
           (raises && !raised.types.empty() && is_among(raised.types.front(), *raises));
}

bool is_deliberate(const Answer& answer, const Raised& raised) {
    const languages::Crash& crash = raised.crash;
    const languages::ObjectTraits* traits = object_traits_of(answer.language());
    const auto is_accident = [&](const std::string& type) {
        return traits != nullptr && is_among(type, traits->accidents) &&
               !(crash.evidence.source &&
                 contains(crash.evidence.source->text, raised.types.front()));
    };
    return !crash.unsupported && !crash.unwritten &&
           std::ranges::none_of(raised.types, is_accident);
}

std::string message_of(const Raised& raised) {
    const std::string& report = raised.crash.evidence.report;
    const std::string line = report.substr(0, report.find('\n'));
    return contains(line, ": ") ? line.substr(line.find(": ") + 2) : "";
}

Tolerance usual_tolerance(const std::string& written) {
    const std::size_t point = written.find('.');
    const double decimals =
        point == std::string::npos ? 0 : static_cast<double>(written.size() - point - 1);
    const double rounding =
        decimals >= 2 && !contains(lower(written), "e") ? 0.5 * std::pow(10, -decimals) : 0;
    const double single = std::min(1e-6 * std::abs(parse_number(written).value_or(0)), 0.4);
    return {std::max({rounding, single, 1e-9})};
}

}  // namespace grader::check
