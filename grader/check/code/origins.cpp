#include "grader/check/code/origins.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "grader/text/tokens.hpp"

namespace grader::check {
namespace {

/// Gathers the lines on which a value depends. It goes by names, so it may gather too many.
class OriginTracer {
public:
    explicit OriginTracer(Answer& answer) : files_(source_files(answer)) {}

    Fault fault = Fault::wrong("wrong answer");

    void enter(const SourceFile& file, const syntax::Subprogram& subprogram) {
        if (is_new(file, subprogram.node)) {
            entered_.insert(&subprogram);
            for (int line = subprogram.node.line(); line <= subprogram.node.last_line(); ++line) {
                fault.origins.emplace(file.path, line);
            }
            follow(file, subprogram.body);
        }
    }

    /// A statement that gives a `value`. If that is a constant or an update, what matters is when
    /// the statement runs, so the tests and loops around it count too.
    void add(const SourceFile& file, const syntax::Node& statement, const syntax::Node& value,
             bool timing_matters) {
        if (!is_new(file, statement)) {
            return;
        }
        fault.origins.emplace(file.path, statement.line());
        follow(file, value);
        const syntax::Roles guards = {syntax::Role::if_statement, syntax::Role::loop};
        for (syntax::Node guard = statement.enclosing(guards); guard && timing_matters;
             guard = guard.enclosing(guards)) {
            fault.origins.emplace(file.path, guard.line());
            follow(file, guard.part(syntax::Part::condition));
        }
    }

private:
    bool is_new(const SourceFile& file, const syntax::Node& node) {
        return visited_.emplace(&file, node.begin(), node.end()).second;
    }

    void follow(const SourceFile& file, const syntax::Node& value) {
        for (const syntax::Node& name : syntax::identifiers(value)) {
            for (const SourceFile& other : files_) {
                for (const syntax::Subprogram& subprogram : other.outline.subprograms()) {
                    if (subprogram.name == name.text() && !is_local(file, name)) {
                        enter(other, subprogram);
                    }
                }
            }
            follow_variable(file, name);
            follow_parameter(file, name);
        }
    }

    static bool is_parameter(const syntax::Subprogram* inside, const syntax::Node& name) {
        return inside != nullptr &&
               std::ranges::count(inside->parameters, name.text(), &syntax::Parameter::name) > 0;
    }

    static bool is_local(const SourceFile& file, const syntax::Node& name) {
        const syntax::Subprogram* inside = file.outline.enclosing(name);
        if (name.parent().is(syntax::Role::member) &&
            name.parent().part(syntax::Part::name) == name) {
            return false;
        }
        return is_parameter(inside, name) ||
               std::ranges::any_of(file.outline.variables(), [&](const syntax::Variable& one) {
                   return one.scope == syntax::Variable::Scope::local && one.inside == inside &&
                          one.name == name.text();
               });
    }

    void follow_parameter(const SourceFile& file, const syntax::Node& name) {
        const syntax::Subprogram* inside = file.outline.enclosing(name);
        if (!is_parameter(inside, name) || entered_.contains(inside)) {
            return;
        }
        for (const SourceFile& other : files_) {
            for (const syntax::Call& call : other.outline.calls()) {
                if (call.name == inside->name) {
                    add(other, call.node, call.node.part(syntax::Part::arguments), false);
                }
            }
        }
    }

    /// The statement by which this use of a name changes it: `x = 1`, `x[i]++`, `x.add(1)`.
    static syntax::Node change_at(const SourceFile& file, const syntax::Node& use) {
        using syntax::Role;
        const syntax::Node holder =
            use.enclosing({Role::assignment, Role::declarator, Role::each_loop});
        if (holder.part(syntax::Part::target).contains(use)) {
            return holder;
        }
        const syntax::Node whole = use.enclosing({Role::statement});
        return whole.is(Role::expression_statement) &&
                       whole.child(0).is({Role::call, Role::unary}) &&
                       !file.outline.does(syntax::Effect::prints, whole) &&
                       !file.outline.does(syntax::Effect::reads_input, whole)
                   ? whole
                   : syntax::Node();
    }

    void follow_variable(const SourceFile& file, const syntax::Node& name) {
        const bool local = is_local(file, name);
        std::vector<std::pair<const SourceFile*, syntax::Node>> changes;
        for (const SourceFile& other : files_) {
            for (const syntax::Node& use : uses_in(other)) {
                if (use.text() != name.text()) {
                    continue;
                }
                const bool is_near =
                    &other == &file && file.outline.enclosing(use) == file.outline.enclosing(name);
                const syntax::Node change = change_at(other, use);
                if (!change || !(is_near || (!local && !is_local(other, use)))) {
                    continue;
                }
                // An assignment that must run before this use hides those above it.
                if (is_near && change.end() <= name.begin() && change.sign().text() == "=" &&
                    change.part(syntax::Part::target) == use &&
                    change.enclosing({syntax::Role::block, syntax::Role::file}).contains(name)) {
                    changes.clear();
                } else if (is_near && change.begin() > name.begin() &&
                           !change.enclosing({syntax::Role::loop}).contains(name)) {
                    continue;
                }
                changes.emplace_back(&other, change);
            }
        }
        for (const auto& [where, change] : changes) {
            const syntax::Node value = change.part(syntax::Part::value);
            const bool is_update = !value || (change.sign() && change.sign().text() != "=");
            if (!is_converted_input(*where, value)) {
                add(*where, change, is_update ? change : value,
                    is_update || syntax::identifiers(value).empty());
            }
        }
    }

    /// Every result rests on the input, which is a likely mistake only if it is left as text.
    static bool is_converted_input(const SourceFile& file, const syntax::Node& value) {
        const auto& reads = file.outline.places(syntax::Effect::reads_input);
        return value.find({syntax::Role::operation}).empty() &&
               std::ranges::any_of(reads, [&](const syntax::Node& read) {
                   return value.contains(read) &&
                          !(read == value && file.outline.tree().table().is_script);
               });
    }

    const std::vector<syntax::Node>& uses_in(const SourceFile& file) {
        const auto [found, is_first] = uses_.try_emplace(&file);
        if (is_first) {
            found->second = syntax::identifiers(file.outline.tree().root());
        }
        return found->second;
    }

    const std::vector<SourceFile>& files_;
    std::set<std::tuple<const SourceFile*, std::size_t, std::size_t>> visited_;
    std::set<const syntax::Subprogram*> entered_;
    std::map<const SourceFile*, std::vector<syntax::Node>> uses_;
};

std::size_t words_in_common(const std::string& one, const std::string& other) {
    const text::Tokens theirs = text::reduce(other);
    return static_cast<std::size_t>(
        std::ranges::count_if(text::reduce(one), [&](const text::Token& token) {
            return token.kind == text::Token::Kind::word && text::holds(theirs, {token});
        }));
}

/// Of what was seen: the lines that are not as expected and, if any is, are worded like it.
Strings suspect_lines(const Evidence& evidence) {
    Strings lines = lines_of(evidence.seen);
    const text::Tokens expected = text::reduce(evidence.expected);
    std::erase_if(lines, [&](const std::string& line) {
        return trim(line).empty() || text::holds(expected, text::reduce(line));
    });
    Strings alike = lines;
    std::erase_if(alike, [&](auto& line) { return words_in_common(line, evidence.expected) == 0; });
    return alike.empty() ? lines : alike;
}

struct PrintStatement {
    const SourceFile* file = nullptr;
    syntax::Node node;
    std::string wording;
    bool has_label = false;
    bool shows_value = false;
};

std::vector<PrintStatement> print_statements(Answer& answer) {
    std::vector<PrintStatement> all;
    for (const SourceFile& file : source_files(answer)) {
        for (const syntax::Node& place : file.outline.places(syntax::Effect::prints)) {
            const syntax::Node whole = place.enclosing({syntax::Role::statement});
            PrintStatement print{&file,
                                 whole.is(syntax::Role::expression_statement) ? whole : place};
            for (const syntax::StringLiteral& literal : syntax::string_literals(print.node)) {
                print.wording += literal.text + " ";
            }
            // What only says where a value goes, such as `{total}` or `%d`, is no label.
            static const RE2 placeholder(R"(\{[^}]*\}|%[-\d.]*\w+)");
            RE2::GlobalReplace(&print.wording, placeholder, " ");
            print.has_label = words_in_common(print.wording, print.wording) > 0;
            print.shows_value =
                std::ranges::any_of(syntax::identifiers(print.node), [&](const syntax::Node& name) {
                    const auto is_named = [&](const auto& one) { return one.name == name.text(); };
                    const syntax::Subprogram* inside = file.outline.enclosing(name);
                    return std::ranges::any_of(file.outline.variables(), is_named) ||
                           std::ranges::any_of(file.outline.subprograms(), is_named) ||
                           (inside != nullptr && std::ranges::any_of(inside->parameters, is_named));
                });
            all.push_back(std::move(print));
        }
    }
    return all;
}

}  // namespace

Fault wrong_result(Answer& answer, const FoundSubprogram& callee) {
    const std::string place = callee.file->path + ":" + std::to_string(callee.subprogram->begin);
    return answer.shared<Fault>(place, [&] {
        OriginTracer tracer(answer);
        tracer.enter(*callee.file, *callee.subprogram);
        return tracer.fault;
    });
}

void trace_output(Answer& answer, Finding& finding) {
    OriginTracer tracer(answer);
    if (!finding.is_no() || !finding.faults.front().is_same_as(tracer.fault)) {
        return;
    }
    const std::vector<PrintStatement> prints = print_statements(answer);
    std::vector<const PrintStatement*> sources;
    for (const std::string& line : suspect_lines(finding.evidence)) {
        const auto likeness = [&](const PrintStatement& print) {
            return words_in_common(line, print.wording);
        };
        std::size_t best = 0;
        std::ranges::for_each(prints, [&](auto& print) { best = std::max(best, likeness(print)); });
        bool has_value = false;
        for (const PrintStatement& print : prints) {
            if (best > 0 && likeness(print) == best) {
                sources.push_back(&print);
                has_value = has_value || print.shows_value;
            }
        }
        // A value may be printed apart from its label.
        for (const PrintStatement& print : prints) {
            if (!has_value && print.shows_value && !print.has_label) {
                sources.push_back(&print);
            }
        }
    }
    if (std::ranges::any_of(sources, &PrintStatement::shows_value)) {
        std::erase_if(sources, [](const PrintStatement* print) { return !print->shows_value; });
    }
    for (const PrintStatement* print : sources) {
        tracer.add(*print->file, print->node, print->node, !print->shows_value);
    }
    finding.faults.front().origins = std::move(tracer.fault.origins);
}

}  // namespace grader::check
