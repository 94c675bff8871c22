#pragma once

#include <string_view>

namespace grader::repair {

/// A kind of mistake, as it is told.
struct Flaw {
    std::string_view lesson;  ///< For the teacher's list of what to reteach.
    std::string_view hint;    ///< For the student, after "Line 4: ". It never gives the cure.
    double rarity = 1;        ///< Commoner ones are tried first.
};

namespace flaws {

inline constexpr Flaw too_soon{"A loop stops too soon", "this loop stops one item too soon.", 0.6};
inline constexpr Flaw too_late{"A loop goes on too long", "this loop goes one item too far.", 0.6};
inline constexpr Flaw loop_range{"A loop starts or stops in the wrong place",
                                 "this loop starts or stops in the wrong place.", 0.9};
inline constexpr Flaw boundary{"The boundary of a comparison",
                               "think about what should happen when the two sides are equal.", 0.5};
inline constexpr Flaw comparison{"A wrong comparison", "this comparison asks the wrong question.",
                                 1};
inline constexpr Flaw logic{"Joining conditions",
                            "the parts of this condition do not fit together as they should.", 1};
inline constexpr Flaw either{"A missing else",
                             "this runs even when the branch above it has been taken.", 1.2};
inline constexpr Flaw condition{"A wrong condition", "this condition does not hold when it should.",
                                1.6};
inline constexpr Flaw arithmetic{"A wrong calculation", "this works out the wrong value.", 1.3};
inline constexpr Flaw division{"Whole numbers and fractions",
                               "think about what happens to the fraction here.", 0.9};
inline constexpr Flaw updating{"Updating a variable", "this changes its variable in the wrong way.",
                               1.2};
inline constexpr Flaw off_by_one{"A value that is out by one", "a value here is out by one.", 1.3};
inline constexpr Flaw index{"A wrong index", "this looks at the wrong position.", 1.2};
inline constexpr Flaw constant{"A wrong constant", "a fixed value here is not the right one.", 1.3};
inline constexpr Flaw spelling{"A misspelt word", "check how a word here is spelt.", 0.3};
inline constexpr Flaw short_list{"A list that lacks a value", "this list lacks a value.", 0.5};
inline constexpr Flaw overwriting{"Writing over what was kept",
                                  "this throws away what was there before.", 0.7};
inline constexpr Flaw variable{"The wrong variable", "this uses the wrong variable.", 1.7};
inline constexpr Flaw unknown_name{"A name that was never given a value",
                                   "a name here has no value yet.", 0.3};
inline constexpr Flaw part{"An item and its parts",
                           "check whether you mean the whole item here, or a part of it.", 1.3};
inline constexpr Flaw order{"Things in the wrong order", "two things here are in the wrong order.",
                            1.7};
inline constexpr Flaw inside{"A line inside the wrong block",
                             "this runs inside a loop or a branch where it does not belong.", 1.2};
inline constexpr Flaw outside{"A line inside the wrong block",
                              "this runs outside the loop or the branch where it belongs.", 1.4};
inline constexpr Flaw spare{"A line too many", "this does something that should not be done here.",
                            1.5};
inline constexpr Flaw leaving{"Leaving a loop", "the loop does not end, or go on, when it should.",
                              1.5};
inline constexpr Flaw no_return{"A missing return",
                                "the function can end here without giving its answer back.", 0.9};
inline constexpr Flaw prints{"Printing in place of returning",
                             "this shows the answer, but does not give it back.", 0.4};
inline constexpr Flaw result{"Returning the wrong thing", "this gives back the wrong thing.", 1.3};
inline constexpr Flaw unused{"A result that is thrown away",
                             "this works something out, and then does not keep it.", 0.9};
inline constexpr Flaw special_case{"An empty or smallest case",
                                   "the code from here on does not cope with the smallest input.",
                                   1.2};
inline constexpr Flaw missing{"A missing step", "a step is missing next to this line.", 1.9};
inline constexpr Flaw wrong_line{"A line that does the wrong thing",
                                 "this line does not do what the task needs.", 2};
inline constexpr Flaw wording{"The wording of the output",
                              "the text here is not quite what the task asks for.", 0.4};
inline constexpr Flaw format{"Formats for reading and printing",
                             "a value is read or printed in the wrong form here.", 0.9};
inline constexpr Flaw type{"The wrong type",
                           "the type here cannot hold the value that it needs to.", 1.4};
inline constexpr Flaw unset{"A variable with no starting value",
                            "a variable here is used before it has a value.", 0.8};
inline constexpr Flaw call{"The wrong function", "the call here does not do what you need.", 1};
inline constexpr Flaw uncalled{"A function that is never called",
                               "a function that you wrote is needed here, and is never used.", 1.3};
inline constexpr Flaw slip{"A slip of the language", "this does not mean what it seems to.", 0.2};

}  // namespace flaws
}  // namespace grader::repair
