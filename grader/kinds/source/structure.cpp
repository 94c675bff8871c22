#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/kinds/source/questions.hpp"
#include "grader/languages/hand_in_habits.hpp"
#include "grader/syntax/resolver.hpp"

namespace grader::check {
namespace {

using syntax::Part;
using syntax::Role;

/// Whether a name's value is used here, and not only given one.
bool is_read(const syntax::Node& name) {
    const syntax::Node above = name.parent();
    if (is_plain_assignment(above) || above.is({Role::declarator, Role::named_argument})) {
        return above.child(0) != name;
    }
    return above.is(Role::parameter) ? above.part(Part::value) == name
                                     : !above.is({Role::scope_statement, Role::parameters,
                                                  Role::declaration, Role::targets});
}

/// The names that a region reads, and those that its globals were worked out from.
std::set<std::string_view> names_read(const Region& region) {
    std::set<std::string_view> names;
    for (const SourceFile& file : source_files(region.answer)) {
        for (const syntax::Node& name : syntax::identifiers(file.outline.tree().root())) {
            if (!names.contains(name.text()) && region.holds(file, file.outline.enclosing(name)) &&
                is_read(name)) {
                names.insert(name.text());
            }
        }
        const std::vector<syntax::Variable>& variables = file.outline.variables();
        for (std::size_t left = variables.size(); left > 0; --left) {
            const syntax::Variable* variable = &variables[left - 1];
            if (variable->scope != syntax::Variable::Scope::local &&
                names.contains(variable->name)) {
                std::ranges::transform(syntax::identifiers(variable->value),
                                       std::inserter(names, names.end()), &syntax::Node::text);
            }
        }
    }
    return names;
}

/// In `row[3]` and `len(row) == 3`, the number is about a value's shape, and replaces no name.
bool is_about_shape(const syntax::Node& literal) {
    const syntax::Node above = literal.parent();
    return above.is(Role::index) || (above.is(Role::subscript) && above.child(0) != literal) ||
           (above.is(Role::operation) &&
            syntax::matches(above.child(0).text(), above.table().length) &&
            above.sign().text().find_first_of("=<>") != std::string_view::npos);
}

syntax::Node first_literal(const Region& region, const SourceFile& file,
                           const std::string& wanted) {
    const syntax::Node root = file.outline.tree().root();
    const auto is_within = [&](const syntax::Node& node) {
        return region.holds(file, file.outline.enclosing(node));
    };
    if (const std::optional<double> number = parse_number(wanted)) {
        for (const syntax::Node& node : root.find({Role::number, Role::unary})) {
            const bool negated = node.parent().text() == "-" + std::string(node.text());
            if (parse_number(node.text()) == number && !negated && !is_about_shape(node) &&
                is_within(node)) {
                return node;
            }
        }
        return {};
    }
    for (const syntax::StringLiteral& literal : syntax::string_literals(root)) {
        if (literal.text == wanted && is_within(literal.node)) {
            return literal.node;
        }
    }
    return {};
}

}  // namespace

Finding ask_subprogram(Answer& answer, const std::string& name) {
    return in_every_file(answer, [&](Answer& program) { return ask_written(program, name); });
}

Finding ask_written(Answer& answer, const std::string& name) {
    if (const FoundSubprogram found = find_even_stub(answer, name)) {
        const syntax::Subprogram& written = *found.subprogram;
        return written.is_stub ? absent(found.file->evidence(
                                            fmt::format("`{}` does nothing yet.", written.name),
                                            written.name_node),
                                        name)
                               : Finding::yes(found.file->evidence("", written.name_node));
    }
    return unless_unreadable(
        answer, {name},
        absent({fmt::format("Your program has no subprogram called `{}`.", name)}, name));
}

Finding ask_parameters(const Region& region, std::size_t count) {
    const auto in_words = [](std::size_t number) {
        return number == 0 ? "no parameters" : counted(static_cast<double>(number), "parameter");
    };
    const std::size_t taken = region.only.subprogram->parameters.size();
    return taken == count ? Finding::yes()
                          : region.lacks(fmt::format("takes {}, but should take {}",
                                                     in_words(taken), in_words(count)));
}

Finding ask_called(const Region& region) {
    return region.only.file->outline.main_reaches(*region.only.subprogram)
               ? Finding::yes()
               : unless_unreadable(region.answer, {region.only.subprogram->name},
                                   region.lacks("is never called"));
}

Finding ask_reads(const Region& region, const Strings& names) {
    struct Read {
        std::string name;
    };
    std::vector<Read> read;
    for (const std::string_view name : names_read(region)) {
        read.push_back({std::string(name)});
    }
    const auto found = syntax::resolve(read, names, syntax::by_spelling);
    Strings unread;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (found[index] == nullptr) {
            unread.push_back(names[index]);
        }
    }
    return unread.empty()
               ? Finding::yes()
               : unless_unreadable(region.answer, unread,
                                   region.lacks("does not use `" + join(unread, "` or `") + "`"));
}

Finding ask_literal_never(const Region& region, const Strings& literals) {
    for (const SourceFile& file : source_files(region.answer)) {
        for (const std::string& literal : literals) {
            if (const syntax::Node found = first_literal(region, file, literal)) {
                return wrong_line(file.evidence(
                    fmt::format("{} has `{}` written into it. Use a variable in its place.",
                                region.title(), found.text()),
                    found));
            }
        }
    }
    return Finding::yes();
}

Finding ask_no_full_path(const Region& region) {
    Evidence evidence{
        "This names a file by its full path, which only your own computer has. Give the file's "
        "name alone."};
    evidence.source =
        languages::line_with_full_path(region.answer.sources(), region.answer.language());
    return evidence.source ? wrong_line(std::move(evidence)) : Finding::yes();
}

Finding ask_loop(const Region& region, bool wanted) {
    for (const SourceFile& file : source_files(region.answer)) {
        for (const syntax::Node& loop : syntax::loops(file.outline.tree().root())) {
            if (region.runs(file, loop)) {
                return wanted ? Finding::yes(file.evidence("", loop))
                              : wrong_line(file.evidence(region.title() + " should not use a loop.",
                                                         loop));
            }
        }
    }
    return unless_unreadable(region.answer, region.answer.language().syntax()->table().loop_words,
                             wanted ? region.lacks("has no loop that runs") : Finding::yes());
}

}  // namespace grader::check
