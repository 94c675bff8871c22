#pragma once

#include <cstdint>
#include <initializer_list>

// The terms in which code is discussed outside a language's own folder.
namespace grader::syntax {

/// What a node is. It may have several roles: a `for` is a statement, a loop and a counting loop.
enum class Role : std::uint8_t {
    error,  ///< Text that the parser gave up on.
    comment,
    file,     ///< The root.
    block,    ///< Statements in braces or under a header.
    group,    ///< Any other list of members: a class's body, a switch's, an `#if`.
    wrapper,  ///< Holds one definition or statement, with its decorators, `template` or `export`.
    import,   ///< Also `#include`, `using` and `package`.
    filler,   ///< Does nothing: `pass`, `public:`, a decorator.

    class_definition,  ///< Also a struct, record, interface or enum with methods.
    parents,           ///< Lists what a class inherits from.
    initializer,       ///< `super(...)` or `: name(...)` in a constructor, unless it is a call.
    namespace_definition,
    subprogram,  ///< A function, method or constructor with a name.
    lambda,      ///< A function as an expression. It is a subprogram if a variable holds it.
    prototype,   ///< A name and parameters; under a declaration, it has no body.
    parameters,
    parameter,           ///< Unless it is a bare name.
    optional_parameter,  ///< May be left out, even if it shows no default.
    rest_parameter,      ///< Takes any number of values.
    modifier,            ///< `static`, `const`, or a list of such words.
    declaration,         ///< Declares one or more variables.
    declarator,          ///< One variable of a declaration, perhaps with a value.
    property,            ///< A field that is declared by itself, with no declarator.
    macro,               ///< `#define NAME VALUE`.
    scope_statement,     ///< Says that names belong to an outer scope: `global`.
    global_statement,    ///< One that says so of the outermost.

    statement,  ///< Any statement, or clause of a compound one.
    expression_statement,
    if_statement,  ///< Also `elif`.
    else_clause,
    switch_statement,
    case_clause,
    loop,
    while_loop,
    do_loop,
    counting_loop,  ///< `for (start; test; step)`.
    each_loop,      ///< `for x in xs`, in a comprehension too.
    return_statement,
    break_statement,
    continue_statement,
    throw_statement,
    try_statement,
    assert_statement,
    catch_clause,  ///< Also `except`.

    assignment,  ///< Any expression with `=`, `+=` or the like.
    operation,   ///< An operator between operands: arithmetic, comparison or logic.
    unary,       ///< `-x`, `not x`, `x++`.
    choice,      ///< `a ? b : c`, or the `if` of a comprehension.
    brackets,    ///< Round brackets about one expression.
    cast,        ///< `(int) x`.
    call,
    creation,    ///< `new Thing()`.
    allocation,  ///< That, or an array or any other value that is made with `new`.
    arguments,
    argument,        ///< Where the grammar wraps each one.
    named_argument,  ///< `key=value`.
    member,          ///< `object.name`.
    qualified_name,  ///< `scope::name`, or a name with type arguments.
    reference,       ///< `&name` or `Class::name`, as a value.
    subscript,       ///< `items[index]`.
    index,           ///< What the grammar wraps an index in: a slice, a list of indexes.

    name,       ///< Of a variable, a member or a subprogram.
    type_name,  ///< Or any other name, where the grammar tells it from those.
    keyword,    ///< A reserved word that is a node of its own: `int`, `this`.
    number,
    string,
    docstring,      ///< A string that is documentation when it stands alone as a statement.
    quoted,         ///< Any literal in quotes: a character too, or strings side by side.
    interpolation,  ///< Code inside a string.
    boolean,
    null,
    list,  ///< A list, array or set written out, or an initialiser in braces.
    tuple,
    dictionary,
    comprehension,
    pair,     ///< A key and its value.
    targets,  ///< Several names that are assigned at once.

    last = targets,
};

using Roles = std::initializer_list<Role>;

/// A child of a node, by what it does there.
enum class Part : std::uint8_t {
    name,    ///< Of a definition or a parameter; the last of a member or a qualified name.
    object,  ///< What stands before that name, or before a subscript.
    callee,  ///< Of a call or a creation.
    arguments,
    parameters,
    body,  ///< Of a definition or a loop; what an `if` runs when its test holds.
    condition,
    alternative,  ///< What an `if` runs otherwise.
    target,  ///< What an assignment, declarator, `each_loop`, pair or named argument gives a value.
    value,   ///< That value or collection; a parameter's default; a subscript's index.
    type,    ///< As declared; for a subprogram, of its result.

    last = type,
};

}  // namespace grader::syntax
