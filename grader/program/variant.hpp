#pragma once

#include <memory>

#include "grader/languages/language.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::program {

/// An answer as it was handed in, or a changed copy of it: with a harness or probes built in, with
/// a line mended, knocked out or mutated. It is built when first asked, and copies with the same
/// text share one build. Like its sandbox, it is for one thread at a time.
class Variant {
public:
    Variant(sandbox::Sandbox& sandbox, const languages::Language& language,
            languages::Sources sources, languages::BuildOptions options);

    /// A copy with these sources, and these flags for the compiler besides the rubric's.
    Variant with(languages::Sources sources, const Strings& flags = {}) const;
    /// A copy with one of its files replaced, or edited.
    Variant with_text(const std::string& path, const std::string& text) const;
    Variant with_edits(const std::string& path, std::vector<syntax::Edit> edits) const;

    sandbox::Sandbox& sandbox() const { return *sandbox_; }
    const languages::Language& language() const { return *language_; }
    const languages::Sources& sources() const { return sources_; }
    const languages::BuildOptions& options() const { return options_; }
    /// Of one of its files.
    const std::string& text(const std::string& path) const;

    /// The result lasts as long as this does.
    const languages::Build& build() const;
    bool builds() const { return build().outcome == languages::Build::Outcome::ready; }

private:
    struct Builds;

    sandbox::Sandbox* sandbox_;
    const languages::Language* language_;
    languages::Sources sources_;
    languages::BuildOptions options_;
    std::shared_ptr<Builds> builds_;  ///< Shared by all copies of one answer.
    mutable std::shared_ptr<const languages::Build> build_;
};

}  // namespace grader::program
