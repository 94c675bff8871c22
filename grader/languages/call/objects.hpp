#pragma once

#include <map>

#include "grader/languages/call/value.hpp"
#include "grader/languages/language.hpp"

// A harness for objects is built in with a program, and does as it is told in place of running it.
// Each line typed to it is one list, and it answers with one line on descriptor 3.
//
// | request                           | reply                                          |
// |-----------------------------------|------------------------------------------------|
// | `classes`                         | the classes, and why some could not be loaded  |
// | `make`, CLASS, "", ARGUMENT...    | the object, and the arguments as they are left |
// | `call`, TARGET, NAME, ARGUMENT... | the result, and the arguments as they are left |
// | `set`, TARGET, NAME, VALUE        | nothing                                        |
// | `fields`, TARGET                  | a map from the name of each, private ones too  |
//
// A target is an object, or the name of a class. An object's text is "NUMBER CLASS".
namespace grader::languages {

struct Member {
    enum class Kind : char {
        constructor = 'c',
        method = 'm',
        property = 'p',
        setter = 'w',  ///< Of the property with its name.
    };
    Kind kind = Kind::method;
    std::string name;
    Strings parameters;
    std::size_t fewest = 0;  ///< Arguments that it takes.
    std::size_t most = 0;
    bool is_static = false;
    bool is_private = false;

    bool takes(std::size_t arguments) const { return fewest <= arguments && arguments <= most; }
};

/// A class as the running program has it. One with no name holds the plain functions.
struct LoadedClass {
    std::string name;
    Strings ancestors;            ///< The nearest first.
    std::vector<Member> members;  ///< Inherited ones too, but none of the library's.
};

struct ObjectReply {
    enum class Kind : char {
        done = '=',
        raised = '!',  ///< The values are the error's types, and the report for `explain_crash`.
        unable = '?',  ///< The arguments do not fit, or the value says what else is in the way.
    };
    Kind kind = Kind::done;
    std::vector<Value> values;
};

/// Nothing unless the channel starts with a whole reply.
std::optional<ObjectReply> read_object_reply(std::string_view channel);

/// From the first value of the reply to `classes`. Each is (NAME, ANCESTORS, MEMBERS), and a member
/// is (LETTERS, NAME, PARAMETERS, FEWEST, MOST): its kind, then `s` if static and `h` if private.
std::vector<LoadedClass> read_loaded_classes(const Value& classes);

/// The class of an object that the harness holds. Empty for any other value.
std::string class_of(const Value& value);

/// What a harness should be able to reach.
struct Subjects {
    Strings files;           ///< The main one first.
    Strings classes;         ///< The names of those in the files.
    bool functions = false;  ///< Plain functions too.
};

/// For a language whose files are found by the types in them: makes the main file need them all.
Sources needing_classes(Sources sources, const Subjects& subjects);

struct ObjectTraits {
    /// How feedback writes code. `{0}` is a class, a variable or an object.
    std::string making = "new {0}({1})";
    std::string naming = "var {0} = {1}";
    std::string list = "[{0}]";
    std::string text_form = "{0}.{1}()";  ///< `{1}` is the member that gives it.
    std::string ending = ";";
    std::string static_dot = ".";
    std::string raising = "throw";
    /// A statement that throws `{0}` as its message, for a compiled language.
    std::string throwing;

    /// The members that stand for `str`, `len`, `==` and other signs.
    std::map<std::string, Strings> signs;
    /// Errors that mean a mistake in the code, unless it throws them by name.
    Strings accidents;
    /// The library's errors, by what they mean in every language: `value`, `state`, `index`...
    std::map<std::string, Strings> errors;
    /// A method that is given an object may keep a copy of it, and not the object itself.
    bool copies_objects = false;
};

}  // namespace grader::languages
