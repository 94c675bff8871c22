#include "grader/kinds/source/classes/trace.hpp"

#include <algorithm>
#include <map>

#include "grader/check/setup.hpp"
#include "grader/program/user.hpp"

namespace grader::check {
namespace {

using syntax::Node;
using syntax::Role;

constexpr std::string_view announcement = "@@grader ";

/// A method that talks to the user, and leaves every change to others.
bool is_a_menu(Answer& answer, const syntax::Subprogram* code) {
    return std::ranges::any_of(own_classes(answer), [&](const OwnClass& owner) {
        return std::ranges::any_of(owner.methods, [&](const Method& method) {
            return method.code == code && !loops(code->node).empty() &&
                   changes_in(method).empty() &&
                   method.file->outline.does(syntax::Effect::reads_input, *code);
        });
    });
}

bool is_an_objects_method(Answer& answer, const syntax::Subprogram* code) {
    // `new App().run()` is still the main program.
    return code != nullptr && !code->is_static && !code->is_entry && !is_a_menu(answer, code) &&
           std::ranges::any_of(
               answer.context().part<Mentioned>()->classes, [&](const std::string& name) {
                   const OwnClass* named = class_named(answer, name).found;
                   return std::ranges::any_of(own_classes(answer), [&](const OwnClass& one) {
                       return one.name == code->owner && named != nullptr &&
                              (one.is_a(*named) || named->is_a(one));
                   });
               });
}

/// A copy that prints a line before chosen statements.
class Announcer {
public:
    /// False if the code stands in no statement.
    bool before(const SourceFile& file, Node node, const std::string& word) {
        const syntax::SyntaxTable& table = node.table();
        const auto is_simple = [](const Node& one) {
            return one.is({Role::expression_statement, Role::return_statement});
        };
        const auto has_room = [](const Node& one) {
            return one.is(Role::statement) &&
                   one.parent().is({Role::block, Role::file, Role::wrapper, Role::case_clause});
        };
        while (node && !is_simple(node) && !has_room(node)) {
            node = node.is({Role::subprogram, Role::lambda}) ? Node() : node.parent();
        }
        if (!node) {
            return false;
        }
        std::string text =
            replace_all(table.print_statement, "TEXT", std::string(announcement) + word);
        std::vector<syntax::Edit>& edits = edits_[file.path];
        if (table.blocks_are_indented) {
            const auto column = static_cast<std::size_t>(node.column());
            const std::string indent =
                file.outline.tree().text().substr(node.begin() - column, column);
            text += trim(indent).empty() ? "\n" + indent : "; ";
        } else if (is_simple(node)) {
            text = "{" + text;
            edits.push_back({node.end(), node.end(), "}"});
        }
        edits.push_back({node.begin(), node.begin(), text});
        return true;
    }

    program::Variant copy_of(program::Variant variant) const {
        for (const auto& [path, edits] : edits_) {
            std::vector<syntax::Edit> ordered = edits;
            // One statement may end where the next begins.
            std::stable_partition(ordered.begin(), ordered.end(),
                                  [](const syntax::Edit& one) { return one.text == "}"; });
            variant = variant.with_edits(path, std::move(ordered));
        }
        return variant;
    }

private:
    std::map<std::string, std::vector<syntax::Edit>> edits_;
};

/// False if something cannot be announced.
bool announce_all(Answer& answer, Announcer& announcer) {
    bool all = true;
    Strings changers;
    for (const OwnClass& owner : own_classes(answer)) {
        for (const Method& method : owner.methods) {
            if (method.code->is_constructor || !is_an_objects_method(answer, method.code)) {
                continue;
            }
            if (is_changer(answer, method)) {
                changers.push_back(method.code->name);
            }
            for (const Node& change : changes_in(method)) {
                all = announcer.before(*method.file, change, "changed") && all;
            }
        }
    }
    const std::vector<Site>& sites = demonstration_sites(answer);
    for (std::size_t index = 0; index < sites.size(); ++index) {
        const Site& site = sites[index];
        if (is_among(site.call->name, changers)) {
            all = announcer.before(*site.file, site.call->node, std::to_string(index)) && all;
        }
    }
    for (const SourceFile& file : source_files(answer)) {
        for (const Node& clause : file.outline.tree().root().find({Role::catch_clause})) {
            if (const Node first = clause.children().back().child(0)) {
                announcer.before(file, first, "caught");
            }
        }
    }
    return all;
}

std::vector<SeenCall> attempts_in(const std::string& printed, const std::vector<Site>& sites) {
    std::vector<SeenCall> attempts(1);
    for (const std::string& line : lines_of(printed)) {
        const std::size_t at = line.find(announcement);
        SeenCall& last = attempts.back();
        last.printed = last.printed || !trim(line.substr(0, at)).empty();
        if (at == std::string::npos) {
            continue;
        }
        const std::string word(trim(line.substr(at + announcement.size())));
        if (word == "changed") {
            ++last.changes;
        } else if (word == "caught" && !last.caught) {
            last.caught = true;
            last.printed = false;
        } else if (const double index = parse_number(word).value_or(-1);
                   index >= 0 && index < static_cast<double>(sites.size())) {
            attempts.push_back({sites[static_cast<std::size_t>(index)].call});
        }
    }
    attempts.erase(attempts.begin());
    return attempts;
}

Trace run_announced(Answer& answer, const Setup& setup) {
    Announcer announcer;
    const bool sees_all = announce_all(answer, announcer);
    const program::Variant copy = announcer.copy_of(answer.variant());
    if (!copy.builds()) {
        return {};
    }
    program::User user(answer.sandbox(), answer.run_of(copy.build().program, setup));
    while (user.may_reply() && user.is_paused()) {
        user.reply_in_passing();
    }
    Trace trace{attempts_in(user.text(), demonstration_sites(answer))};
    const bool crashed = contains(user.channel(), languages::crash_marker);
    trace.is_whole = sees_all && !crashed && user.turn().state == sandbox::State::exited;
    if (crashed && !trace.attempts.empty()) {
        SeenCall& last = trace.attempts.back();
        last.crashed = !last.caught && !last.printed;
    }
    // The call may itself be waiting for its value.
    if (user.turn().waits() && !trace.attempts.empty() && !trace.attempts.back().caught &&
        !trace.attempts.back()
             .call->node.part(syntax::Part::arguments)
             .find({Role::call})
             .empty()) {
        trace.attempts.pop_back();
    }
    user.finish();
    return trace;
}

}  // namespace

const std::vector<Site>& demonstration_sites(Answer& answer) {
    return answer.shared<std::vector<Site>>("", [&] {
        std::vector<Site> sites;
        for (const SourceFile& file : source_files(answer)) {
            for (const syntax::Call& call : file.outline.calls()) {
                if ((call.inside == nullptr || file.outline.main_reaches(*call.inside)) &&
                    !is_an_objects_method(answer, call.inside) && !is_switched_off(call.node)) {
                    sites.push_back({&file, &call});
                }
            }
        }
        return sites;
    });
}

bool is_changer(Answer& answer, const Method& method) {
    std::vector<const syntax::Subprogram*> run = method.file->outline.reached_from(method.code);
    run.push_back(method.code);
    return std::ranges::any_of(own_classes(answer), [&](const OwnClass& owner) {
        return std::ranges::any_of(owner.methods, [&](const Method& other) {
            // An override may leave the change to its parent's version.
            const bool is_run =
                std::ranges::count(run, other.code) > 0 || other.code->name == method.code->name;
            return is_run && !other.code->is_constructor && !changes_in(other).empty();
        });
    });
}

const Trace& trace_of(Answer& answer, const Setup& setup) {
    return answer.shared<Trace>(fingerprint_of(setup),
                                [&] { return run_announced(answer, setup); });
}

}  // namespace grader::check
