#pragma once

#include <set>

#include "grader/syntax/outline.hpp"

namespace grader::chance {

using Outlines = std::vector<const syntax::Outline*>;

/// Where a program's values may go, by assignments, arguments and results. It goes by names alone,
/// whatever their scope, and so may find more than is there.
class Flow {
public:
    enum class Test { equality, order };
    enum class Extent { whole, any_part };

    /// One side of a comparison, or of a search such as `word.contains(letter)`.
    struct Side {
        syntax::Node own;
        syntax::Node other;
        Test test = Test::equality;
    };

    explicit Flow(const Outlines& files);

    /// Whether an expression may depend on what the user types.
    bool is_typed(const syntax::Node& expression) const { return mentions(expression, typed_); }
    /// Whether the value of `from`, or one that is worked out from it, may reach `to`.
    bool reaches(const syntax::Node& from, const syntax::Node& to) const;
    /// Whether it may be tested against what the user types, as a secret is.
    bool meets_input(const syntax::Node& from) const;
    /// The places where that very value, or as `Extent` says a part of it, is tested, under any
    /// name that it is copied to.
    std::vector<Side> tests_of(const syntax::Node& value, Extent extent = Extent::whole) const;
    bool is_copy(const syntax::Node& expression, const syntax::Node& value) const;
    /// Whether, under such a name, the whole of it is an index or a key.
    bool is_a_key(const syntax::Node& value) const;

    const std::vector<Side>& sides() const { return sides_; }

private:
    using Names = std::set<std::string>;
    struct Edge {
        std::string target;
        syntax::Node source;
        Extent takes = Extent::whole;
    };

    void add_edges(const syntax::Outline& file);
    void add_call(const syntax::Call& call);
    void add_sides(const std::vector<syntax::Node>& operands, Test test);
    Names spread(Names names) const;
    Names copies_of(const syntax::Node& value, Extent extent) const;
    static bool mentions(const syntax::Node& expression, const Names& names);

    std::vector<Edge> edges_;
    std::vector<Side> sides_;
    std::vector<syntax::Node> keys_;
    Names typed_;
};

/// The expression inside any brackets, and the nodes that a grammar wraps an argument or index in.
syntax::Node unwrapped(syntax::Node node);

}  // namespace grader::chance
