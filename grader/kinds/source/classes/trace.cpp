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
bool announce_all(Answer& answer, Announcer& announcer, const std::vector<std::size_t>& watched) {
    bool all = true;
    for (const OwnClass& owner : own_classes(answer)) {
        for (const Method& method : owner.methods) {
            if (!is_an_objects_method(answer, method.code)) {
                continue;
            }
            for (const Node& change :
                 method.code->is_constructor ? std::vector<Node>() : changes_in(method)) {
                all = announcer.before(*method.file, change, "changed") && all;
            }
            for (const Node& place : method.file->outline.places(syntax::Effect::prints)) {
                if (method.code->node.contains(place.enclosing({Role::if_statement})) &&
                    (method.code->is_constructor || method.code->is_implicit ||
                     lower(method.code->name).starts_with("set"))) {
                    announcer.before(*method.file, place, "complained");
                }
            }
        }
    }
    const std::vector<Site>& sites = demonstration_sites(answer);
    for (const std::size_t index : watched) {
        const Site& site = sites[index];
        all = announcer.before(*site.file, site.call->node, std::to_string(index)) && all;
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
        } else if (word == "complained") {
            last.complained = true;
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

Trace run_announced(Answer& answer, const Setup& setup, const std::vector<std::size_t>& watched) {
    Announcer announcer;
    const bool sees_all = announce_all(answer, announcer, watched);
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

const Trace& trace_of(Answer& answer, const Setup& setup, const std::vector<Site>& asked) {
    const std::vector<Site>& sites = demonstration_sites(answer);
    std::vector<std::size_t> watched;
    std::string key = fingerprint_of(setup);
    for (std::size_t index = 0; index < sites.size(); ++index) {
        const Site& site = sites[index];
        if (std::ranges::count(asked, site.call, &Site::call) > 0 ||
            (!site.is_implied && names_a_changer(answer, site.call->name))) {
            watched.push_back(index);
            key += " " + std::to_string(index);
        }
    }
    return answer.shared<Trace>(key, [&] { return run_announced(answer, setup, watched); });
}

}  // namespace grader::check
