#include <algorithm>
#include <set>

#include "grader/languages/common/paths.hpp"
#include "grader/program/mend/mend.hpp"
#include "grader/program/mend/repairs.hpp"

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
    explicit SyntaxSearch(Mended& state)
        : repairs_(*state.copy.language().repairs()),
          measure_(repairs_.damage_meter()),
          state_(state) {}

    /// Mends one line, if any guess brings the compiler further.
    bool advance() {
        const std::optional<SourceLine> place = state_.copy.build().evidence.source;
        const File* file =
            place ? languages::file_at(state_.copy.sources().files, place->file) : nullptr;
        if (file == nullptr || file->content.size() > largest_mended_file ||
            syntax::is_unwieldy(syntax::Tree(repairs_.syntax(), file->content))) {
            return false;
        }
        const CodeLines listing(file->content, repairs_);
        const int damage = measure_(listing.text());
        int tries = 0;
        for (const Screened& one :
             screen(listing, std::min(place->number, listing.size()) - 1, damage)) {
            if (++tries > most_tries_at_a_line || ++builds_ > most_builds) {
                break;
            }
            program::Variant tried = state_.copy.with_text(place->file, one.text);
            if (is_progress(tried.build(), *place, one, damage)) {
                state_.copy = std::move(tried);
                record(place->file, listing, one.candidate);
                return true;
            }
        }
        return false;
    }

private:
    /// The candidates that leave the file looking no worse, the best first.
    std::vector<Screened> screen(const CodeLines& listing, int faulty, int damage) {
        const syntax::Outline outline({repairs_.syntax(), listing.text()});
        std::vector<Screened> kept;
        std::set<std::string> seen;
        for (Candidate& candidate : repairs_.candidates(listing, outline, faulty)) {
            std::string text = listing.text_with(candidate.index, candidate.line);
            screened_ += text.size();
            if (screened_ > most_bytes_screened || !seen.insert(text).second) {
                continue;
            }
            const int left = measure_(text);
            if (left < damage || (left == damage && !is_guess(candidate))) {
                kept.push_back({std::move(candidate), std::move(text), left});
            }
        }
        std::ranges::stable_sort(kept, {}, [](const Screened& one) {
            return std::pair(one.damage, one.candidate.slips.size());
        });
        return kept;
    }

    /// Punctuation is tried in many places, so it is worth a build only if the file then looks
    /// better.
    static bool is_guess(const Candidate& candidate) {
        constexpr std::array<SlipKind, 5> guessed{"missing_comma", "missing_semicolon",
                                                  "missing_colon", "missing_bracket", "stray_mark"};
        return std::ranges::find_first_of(candidate.slips, guessed, {}, &Slip::kind) !=
               candidate.slips.end();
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
               (!repairs_.traits().vague_errors &&
                complaint(build) != complaint(state_.copy.build()));
    }

    void record(const std::string& path, const CodeLines& listing, const Candidate& candidate) {
        auto mend = std::ranges::find_if(state_.mends, [&](const Mend& earlier) {
            return earlier.file == path && earlier.line == candidate.index + 1;
        });
        if (mend == state_.mends.end()) {
            const CodeLines::Line& line = listing[candidate.index];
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

    const Repairs& repairs_;
    Repairs::DamageMeter measure_;
    Mended& state_;
    int builds_ = 0;
    std::size_t screened_ = 0;
};

}  // namespace

bool mend_syntax(Mended& mended) {
    SyntaxSearch search(mended);
    while (mended.copy.build().outcome == languages::Build::Outcome::faulty) {
        if (!search.advance()) {
            return false;
        }
    }
    return true;
}

}  // namespace grader::mend
