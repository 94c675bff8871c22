#include "grader/report/pages/for_teacher.hpp"

#include <re2/re2.h>

#include <array>
#include <utility>

namespace grader::report {
namespace {

std::string reworded(std::string prose) {
    static const std::array<std::pair<RE2, const char*>, 12> rules{{
        {R"((?:Your|A) teacher (?:will|must|can) )", "Please "},
        {R"(\b(?:your|a) teacher (?:will|must|can) )", "please "},
        {R"(\b(?:your|a) teacher (decide|judge|mark|read)s\b)", "you \\1"},
        {R"(\b(?:Your|A) teacher\b)", "You"},
        {R"(\b(?:your|a) teacher\b)", "you"},
        {R"(\bYou handed\b)", "They handed"},
        {R"(\bHand in )", "Ask them for "},
        {R"(\bYour\b)", "Their"},
        {R"(\byour\b)", "their"},
        {R"(\byou (wrote|handed|used|called|meant)\b)", "they \\1"},
        {R"(\byou (typed|chose|made)\b)", "the grader \\1"},
        {R"(\bYou (typed|chose|made)\b)", "The grader \\1"},
    }};
    for (const auto& [pattern, replacement] : rules) {
        RE2::GlobalReplace(&prose, pattern, replacement);
    }
    return prose;
}

}  // namespace

std::string for_teacher(const std::string& message) {
    static const RE2 prose_then_quote(R"(([^`"“]*)(`[^`]*`?|"[^"]*"?|“[^”]*”?|))");
    re2::StringPiece rest(message);
    std::string result;
    std::string prose;
    std::string quote;
    while (RE2::Consume(&rest, prose_then_quote, &prose, &quote) && !(prose + quote).empty()) {
        result += reworded(prose) + quote;
    }
    return result.append(rest.data(), rest.size());
}

Evidence for_teacher(Evidence evidence) {
    if (evidence.doubt != Unsure::question) {
        evidence.message = for_teacher(evidence.message);
    }
    evidence.working = for_teacher(evidence.working);
    return evidence;
}

}  // namespace grader::report
