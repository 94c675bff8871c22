#pragma once

#include <string>

namespace grader {

/// Words of an answer's that would settle a doubt, if the rubric knew them.
struct Unknown {
    enum class Kind {
        wording,  ///< They may say what a conversation's `says` wants.
        fact,     ///< They may state one of the rubric's facts.
        label,    ///< They may label a value.
        prompt,   ///< They ask for something.
        type,     ///< They may name a class.
        member,   ///< They may name a member: `meant` is CLASS.MEMBER.
    };

    Kind kind = Kind::wording;
    std::string words;
    std::string meant;  ///< The rubric's name for it. Of a prompt, that may not be known.

    bool operator==(const Unknown&) const = default;
};

}  // namespace grader
