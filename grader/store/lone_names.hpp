#pragma once

#include <memory>
#include <string>

#include "grader/base/text.hpp"
#include "grader/result/scheme.hpp"

namespace re2 {
class RE2;
}

namespace grader::store {

/// Finds one word of a student's name where it stands alone, as in "# by Zoe". It passes over what
/// is more likely the program's own word: replacing that would spoil the work, and so tell the
/// name.
class LoneNames {
public:
    /// A word that the scheme's titles use belongs to the task, and is never taken for a name.
    LoneNames(const Strings& words, const Scheme& scheme);
    ~LoneNames();

    std::string replaced(const std::string& text, std::string_view replacement) const;

private:
    std::unique_ptr<re2::RE2> pattern_;  ///< Null if there is no word to find.
};

}  // namespace grader::store
