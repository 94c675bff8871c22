#pragma once

#include <string>
#include <vector>

#include "grader/base/lists.hpp"
#include "grader/syntax/outline.hpp"

namespace grader::syntax {

/// Something that a class declares, whether or not its body stands there.
struct Member {
    enum class Kind {
        field,     ///< It holds a value, as a property with no code of its own does.
        property,  ///< It is used like a field, but runs code.
        method,
        constructor,
    };
    Kind kind = Kind::field;
    std::string name;
    std::string type;  ///< As written; of a method, its result's.
    std::vector<Parameter> parameters;
    Node name_node;
    Node declaration;
    bool is_static = false;
    bool is_private =
        false;  ///< By the language's convention, other code may not change or call it.
    bool is_virtual = true;  ///< A subclass can override it.
    bool hides = false;      ///< It overrides nothing, whatever a parent has of the same name.
};

struct Class {
    std::string name;
    Node node;
    Node name_node;
    Strings parents;  ///< Interfaces too, each by its last name.
    std::vector<Member> members;
    bool is_abstract = false;
    /// The language writes it a constructor that takes and stores the fields: a record, say.
    bool is_record = false;
};

/// The classes of one file, in the order of the text. A method's code is the Subprogram with its
/// name and owner, which may lie in another file.
std::vector<Class> classes_of(const Outline& outline);

/// A class, and then all of `classes` that it inherits from, nearest first.
template <typename AnyClass>
std::vector<const AnyClass*> lineage_of(const AnyClass& heir,
                                        const std::vector<AnyClass>& classes) {
    std::vector<const AnyClass*> lineage{&heir};
    for (std::size_t next = 0; next < lineage.size(); ++next) {
        for (const AnyClass& other : classes) {
            if (is_among(other.name, lineage[next]->parents) &&
                std::ranges::count(lineage, &other) == 0) {
                lineage.push_back(&other);
            }
        }
    }
    return lineage;
}

/// A call by which a method hands on to its parent's version, or a constructor to another.
struct Handover {
    Node node;
    std::vector<Node> arguments;  ///< Without `self`.
    std::string name;             ///< The method's; empty for a constructor.
    bool to_parent = true;        ///< Else to another constructor of the same class.
};

std::vector<Handover> handovers_in(const Subprogram& method, const Class& owner);

/// The name that opens an initializer, and what it is given.
std::string initialized_by(const Node& initializer);
std::vector<Node> arguments_of(const Node& call_or_initializer);

}  // namespace grader::syntax
