#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::languages {

/// An argument or a result, in the same terms for every language.
struct Value {
    /// Each is the letter that starts its word on the wire.
    enum class Kind : char {
        none = 'n',
        boolean = 'b',  ///< `text` is "0" or "1".
        integer = 'i',  ///< `text` holds its digits, however many.
        real = 'r',
        string = 's',
        list = 'l',
        tuple = 't',
        set = 'e',
        map = 'm',     ///< Its items are pairs, as tuples.
        object = 'o',  ///< Anything else; `text` is how its language shows it.
    };
    Kind kind = Kind::none;
    std::string text;
    std::vector<Value> items;

    bool operator==(const Value&) const = default;
    bool is_number() const { return kind == Kind::integer || kind == Kind::real; }
    bool is_sequence() const { return kind == Kind::list || kind == Kind::tuple; }
    bool has_items() const { return is_sequence() || kind == Kind::set || kind == Kind::map; }
};

/// Words with a space after each: "t2 i-5 s6869 " is `(-5, "hi")`. Every harness and probe reads
/// and writes this, which needs no library.
std::string to_wire(const Value& value);

/// Nothing if the words are not one whole value.
std::optional<Value> from_wire(std::string_view words);

}  // namespace grader::languages
