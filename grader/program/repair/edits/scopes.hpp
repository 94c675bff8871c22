#pragma once

#include "grader/syntax/outline.hpp"

namespace grader::repair {

/// A variable, a parameter or a loop's item.
struct Name {
    std::string text;
    std::string type;  ///< Empty where none is written.
    syntax::Node declared;
    syntax::Node scope;     ///< The code that can use it.
    int parameter = -1;     ///< Its place, if it is a subprogram's.
    bool is_unset = false;  ///< It is a local that is declared without a value.
};

/// Which names a file has, and where each can be used.
class Scopes {
public:
    explicit Scopes(const syntax::Outline& outline);

    const std::vector<Name>& all() const { return names_; }
    /// Those of the innermost scope first.
    std::vector<const Name*> visible_at(const syntax::Node& place) const;
    /// Null if it is no variable of the program's.
    const Name* meant_by(const syntax::Node& name) const;
    /// Whether an expression is a whole number, as far as can be told without running it.
    bool may_be_whole(const syntax::Node& expression) const;

private:
    bool is_visible(const Name& name, const syntax::Node& place) const;

    const syntax::Outline& outline_;
    std::vector<Name> names_;
};

/// A name that stands for a variable: not a member, a label or what is called.
bool is_plain_name(const syntax::Node& node);

}  // namespace grader::repair
