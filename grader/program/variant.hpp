#pragma once

#include <memory>

#include "grader/languages/language.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::program {

/// Lets many copies share one build, whose program acts as any one of them when told which.
struct SharedBuild {
    std::string path;
    std::string own_text;                     ///< This copy's, where the build has `text`.
    std::shared_ptr<const std::string> text;  ///< Null if the copy is built by itself.
    languages::Program choice;                ///< What tells the program which copy to be.
    bool takes_additions = false;  ///< It still serves once a harness has added to the file.
};

/// What all copies of one answer have been asked to do. It is the same on every machine.
struct Work {
    long builds = 0;
    long runs = 0;
};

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
    /// The same as one of many tries, whose runs get little time. So do copies that are made of it.
    Variant as_try(SharedBuild shared) const;
    bool is_try() const { return shared_ != nullptr; }
    Work& work() const;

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
    std::shared_ptr<const SharedBuild> shared_;
    mutable std::shared_ptr<const languages::Build> build_;
};

}  // namespace grader::program
