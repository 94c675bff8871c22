#include "grader/program/mend/syntax/search.hpp"

#include <algorithm>
#include <set>

#include "grader/program/mend/syntax/candidate.hpp"
#include "grader/program/mend/syntax/damage.hpp"

namespace grader::mend {
namespace {

// Counts, not times, so that a loaded machine gives the same marks.
constexpr std::size_t most_bytes_screened = 6'000'000;
constexpr int most_tries_at_a_line = 4;
constexpr int most_builds = 24;

struct Screened {
    Candidate candidate;
    std::string text;
    int damage = 0;
};

class SyntaxSearch {
public:
    SyntaxSearch(const Builder& builder, Grammar grammar, Mended faulty)
        : builder_(builder), grammar_(grammar), meter_(grammar), state_(std::move(faulty)) {}

    std::optional<Mended> run() {
        while (state_.build.outcome == languages::Build::Outcome::faulty) {
            if (!step()) {
                return std::nullopt;
            }
        }
        return std::move(state_);
    }

private:
    bool step() {
        const std::optional<SourceLine> place = state_.build.evidence.source;
        if (!place) {
            return false;
        }
        const auto file = std::ranges::find(state_.sources.files, place->file, &File::path);
        if (file == state_.sources.files.end() || file->content.size() > largest_mended_file ||
            syntax::is_unwieldy(syntax::Tree(grammar_, file->content))) {
            return false;
        }
        const Listing listing(file->content, grammar_);
        const int damage = meter_.measure(listing.text());
        int tries = 0;
        for (const Screened& one :
             screen(listing, std::min(place->number, listing.size()) - 1, damage)) {
            if (++tries > most_tries_at_a_line || ++builds_ > most_builds) {
                break;
            }
            file->content = one.text;
            languages::Build build = builder_(state_.sources);
            if (is_progress(build, *place, one, damage)) {
                state_.build = std::move(build);
                record(file->path, listing, one.candidate);
                return true;
            }
        }
        return false;
    }

    /// The candidates that leave the file looking no worse, the best first.
    std::vector<Screened> screen(const Listing& listing, int faulty, int damage) {
        std::vector<Screened> kept;
        std::set<std::string> seen;
        for (const auto& propose :
             {brace_candidates, line_candidates, declaration_candidates, indent_candidates}) {
            for (Candidate& candidate : propose(listing, faulty)) {
                std::string text = listing.text_with(candidate.index, candidate.line);
                screened_ += text.size();
                if (screened_ > most_bytes_screened || !seen.insert(text).second) {
                    continue;
                }
                const int left = meter_.measure(text);
                if (left < damage || (left == damage && !is_guess(candidate))) {
                    kept.push_back({std::move(candidate), std::move(text), left});
                }
            }
        }
        std::ranges::stable_sort(kept, {}, [](const Screened& one) {
            return std::pair(one.damage, one.candidate.slips.size());
        });
        return kept;
    }

    /// Marks that were tried in many places are worth a build only if the file then looks better.
    static bool is_guess(const Candidate& candidate) {
        static const RE2 guessed("missing_(comma|semicolon|colon|bracket)|stray_mark");
        return std::ranges::any_of(candidate.slips, [](const Slip& slip) {
            return RE2::FullMatch(slip.kind.name(), guessed);
        });
    }

    bool is_progress(const languages::Build& build, const SourceLine& old, const Screened& one,
                     int old_damage) const {
        if (build.outcome != languages::Build::Outcome::faulty) {
            return true;
        }
        const std::optional<SourceLine>& now = build.evidence.source;
        if (!now) {
            return false;
        }
        if (now->file != old.file || now->number > old.number) {
            return true;
        }
        // Compilers find some kinds of fault before others, wherever they stand.
        const int line = one.candidate.index + 1;
        const bool indent = one.candidate.slips[0].kind == "wrong_indent";
        if (one.damage >= old_damage) {
            return line == old.number && now->number != line && !indent;
        }
        const auto complaint = [](const languages::Build& of) {
            return split(of.evidence.report, '\n').front();
        };
        return now->number != line || indent ||
               (grammar_ != Grammar::python && complaint(build) != complaint(state_.build));
    }

    void record(const std::string& path, const Listing& listing, const Candidate& candidate) {
        auto mend = std::ranges::find_if(state_.mends, [&](const Mend& earlier) {
            return earlier.file == path && earlier.line == candidate.index + 1;
        });
        if (mend == state_.mends.end()) {
            const Listing::Line& line = listing[candidate.index];
            mend = state_.mends.insert(mend, {.kind = candidate.slips.front().kind.name(),
                                              .file = path,
                                              .line = candidate.index + 1,
                                              .before = line.with(line.code),
                                              .syntax = true});
        }
        mend->after = candidate.line;
        for (const Slip& slip : candidate.slips) {
            if (!contains(mend->explanation, slip.explanation)) {
                mend->explanation += (mend->explanation.empty() ? "" : " ") + slip.explanation;
            }
        }
    }

    const Builder& builder_;
    Grammar grammar_;
    DamageMeter meter_;
    Mended state_;
    int builds_ = 0;
    std::size_t screened_ = 0;
};

}  // namespace

std::optional<Mended> mend_syntax(const Builder& builder, syntax::Grammar grammar, Mended faulty) {
    return SyntaxSearch(builder, grammar, std::move(faulty)).run();
}

}  // namespace grader::mend
