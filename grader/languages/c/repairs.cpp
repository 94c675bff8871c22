#include "grader/program/mend/repairs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/languages/c/c.hpp"

namespace grader::languages {
namespace {

using mend::Candidates;
using mend::CodeLines;

void add_prototypes(const CodeLines& listing, const syntax::Outline& outline, int faulty,
                    Candidates& candidates) {
    for (const syntax::Call& call : outline.calls()) {
        if (call.node.line() != faulty + 1 || call.inside == nullptr) {
            continue;
        }
        for (const syntax::Subprogram* later : call.targets) {
            if (later->begin > call.node.begin() && later->owner.empty() && !later->is_lambda) {
                const std::string header = replace_all(
                    listing.mask().substr(later->begin, later->body.begin() - later->begin), "\n",
                    " ");
                candidates.push_back(with_prefix(
                    listing, call.inside->node.line() - 1, fmt::format("{};", trim(header)),
                    {"used_before_defined",
                     fmt::format(
                         "`{}` is called above its definition. Move it up, or declare it first.",
                         later->name)}));
            }
        }
    }
}

mend::Fixes arrays_compared_by_address(const mend::Subject& subject) {
    const bool included = contains(subject.root().text(), "string.h>") ||
                          contains(subject.root().text(), "<cstring>");
    mend::Fixes found;
    for (const mend::TextComparison& test : text_comparisons(subject)) {
        if (std::ranges::any_of(subject.outline.variables(), [&](const syntax::Variable& variable) {
                return variable.name == test.other.text() && variable.type == "char[]";
            })) {
            const std::string call =
                fmt::format("{}strcmp({}, {}) {} 0", included ? "" : "__builtin_",
                            test.other.text(), test.text.text(), test.whole.sign().text());
            found.push_back({{"strings_compared_by_address",
                              "`==` does not compare the letters in a `char` array. Use `strcmp`."},
                             test.whole,
                             {mend::replacing(test.whole, call)},
                             included});
        }
    }
    return found;
}

mend::Traits c_traits() {
    const mend::Slip arrows{"stream_arrows", "The arrows go `cout <<` and `cin >>`."};
    return {
        .verbatim_prefix = 'R',
        .has_references = true,
        .known_words =
            "int void static public bool string cout cin endl std using namespace printf scanf",
        .text_calls = "printf|puts",
        .directive = R"(^#\s*(include|define|if|else|endif|pragma))",
        .separator = {"<<", " << "},
        .usual_import = {R"((^|[^:])\b(cout|cin|endl|string|vector)\b)", "using namespace std;"},
        .rewrites = {{R"(\bcin\s*<<)", "cin >>", arrows},
                     {R"(\bcout\s*>>)", "cout <<", arrows},
                     // The grammar reads a name after text as a macro, and so sees no damage.
                     {R"re((<<\s*"\x01*")\s*(\p{Ll}))re",
                      "\\1 << \\2",
                      {"stream_arrows", "Two values side by side need `<<` between them."}}},
        .finders = {arrays_compared_by_address},
        .exit_statement = "return 0;",
        .never = "0"};
}

class CRepairs : public mend::Repairs {
public:
    CRepairs() : Repairs(cpp_syntax(), c_traits()) {}

    Candidates candidates(const CodeLines& listing, const syntax::Outline& outline,
                          int faulty) const override {
        Candidates all = Repairs::candidates(listing, outline, faulty);
        add_prototypes(listing, outline, faulty, all);
        return all;
    }
};

}  // namespace

const mend::Repairs& c_repairs() {
    static const CRepairs repairs;
    return repairs;
}

}  // namespace grader::languages
