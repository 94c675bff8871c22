#include "grader/authoring/variants/model.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"

namespace grader::authoring::variants {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

std::size_t line_start(const std::string& text, std::size_t place) {
    return place == 0 ? 0 : text.rfind('\n', place - 1) + 1;
}

std::string margin_of(const std::string& text, std::size_t place) {
    const std::size_t start = line_start(text, place);
    return text.substr(start, text.find_first_not_of(" \t", start) - start);
}

std::string with_margin(const std::string& code, const std::string& from, const std::string& to) {
    std::string moved;
    for (const std::string& line : lines_of(code)) {
        moved +=
            trim(line).empty() ? "" : to + line.substr(line.starts_with(from) ? from.size() : 0);
        moved += '\n';
    }
    return moved;
}

/// Whether a value is still there to be read in the expression that holds it.
bool carries_text(const Node& outer, const Node& value) {
    const std::string_view sign = outer.is(Role::operation) ? outer.sign().text() : "";
    return outer.is({Role::quoted, Role::brackets, Role::argument, Role::arguments,
                     Role::interpolation}) ||
           is_among(sign, {"+", "<<", "*", "%"}) ||
           (outer.is(Role::choice) && outer.part(Part::condition) != value) ||
           (outer.is(Role::member) && last_name(outer).text() == "format") ||
           (outer.is(Role::call) && lower(last_name(outer.part(Part::callee)).text()) == "format");
}

}  // namespace

Model::Model(const languages::Language& language, const languages::Sources& sources,
             std::string rubric_text)
    : outline_({*language.syntax(), sources.main().content}), rubric_text_(std::move(rubric_text)) {
    for (const File& file : sources.files) {
        other_files_ += file.path == sources.main_file ? "" : file.content + "\n";
    }
    std::string name;
    for (const std::string& line :
         lines_of(languages::sample_program(language, "phrasebook").value_or(File()).content)) {
        if (line.starts_with("== ")) {
            name = line.substr(3);
        }
        phrases_[name] += line.starts_with("== ") ? "" : line + "\n";
    }
    find_main_part();
}

void Model::find_main_part() {
    const auto entry = std::ranges::find_if(outline_.subprograms(), &syntax::Subprogram::is_entry);
    if (!table().is_script && entry != outline_.subprograms().end()) {
        entry_ = &*entry;
        main_part_ = entry->body.is(Role::block) ? entry->body.children() : std::vector<Node>();
        if (!main_part_.empty() && main_part_.back().is(Role::return_statement)) {
            main_part_.pop_back();
        }
    } else if (table().is_script) {
        for (const Node& statement : root().children()) {
            const Strings assigned = syntax::assigned_in(statement);
            const bool is_setting =
                syntax::is_docstring(statement) ||
                (!assigned.empty() && std::ranges::all_of(assigned, is_constant_name));
            if (statement.is(
                    {Role::import, Role::subprogram, Role::class_definition, Role::wrapper})) {
                main_part_.clear();
            } else if (!main_part_.empty() || !is_setting) {
                main_part_.push_back(statement);
            }
        }
        if (!main_part_.empty() && main_part_.back().is(Role::if_statement) &&
            holds(main_part_.back().part(Part::condition).text(), "guard")) {
            main_part_ = main_part_.back().part(Part::body).children();
        }
    }
    if (!std::ranges::all_of(main_part_, [&](const Node& one) { return has_own_lines(one); })) {
        main_part_.clear();
    }
}

std::optional<std::string> Model::phrase(const std::string& name) const {
    const auto found = phrases_.find(name);
    return found == phrases_.end() ? std::nullopt : std::optional(found->second);
}

bool Model::holds(std::string_view code, const std::string& pattern_name) const {
    const auto pattern = phrase(pattern_name);
    return pattern && partial_match(code, syntax::compiled(std::string(trim(*pattern))));
}

std::size_t Model::start_of(const Node& statement) const {
    std::size_t start = line_start(text(), statement.begin());
    std::vector<Node> comments = root().find({Role::comment});
    std::ranges::reverse(comments);
    for (const Node& comment : comments) {
        if (end_of(comment) == start && has_own_lines(comment)) {
            start = line_start(text(), comment.begin());
        }
    }
    return start;
}

std::size_t Model::end_of(const Node& statement) const {
    return std::min(text().find('\n', statement.end() - 1), text().size() - 1) + 1;
}

bool Model::has_own_lines(const Node& statement) const {
    static const RE2 nothing_more(R"(\s*;?\s*((#|//).*|/\*.*\*/)?\s*)");
    const std::size_t start = line_start(text(), statement.begin());
    return trim(text().substr(start, statement.begin() - start)).empty() &&
           full_match(text().substr(statement.end(), end_of(statement) - statement.end()),
                      nothing_more);
}

std::string Model::beside(const Node& statement, const std::string& code) const {
    return with_margin(code, "", margin_of(text(), statement.begin()));
}

std::optional<std::string> Model::around(const std::string& phrase_name,
                                         const std::vector<Node>& statements) const {
    const auto frame = phrase(phrase_name);
    // Moving the lines of a string would change it.
    const auto has_long_string = [](const Node& statement) {
        return std::ranges::any_of(syntax::string_literals(statement), [](const auto& literal) {
            return contains(literal.node.text(), "\n");
        });
    };
    if (!frame || statements.empty() || std::ranges::any_of(statements, has_long_string)) {
        return std::nullopt;
    }
    const std::size_t place = frame->find("$BODY");
    const std::size_t start = start_of(statements.front());
    return frame->substr(0, line_start(*frame, place)) +
           with_margin(text().substr(start, end_of(statements.back()) - start),
                       margin_of(text(), statements.front().begin()), margin_of(*frame, place)) +
           frame->substr(frame->find('\n', place) + 1);
}

bool Model::is_shown(const Node& value, int depth) const {
    const auto is_among_places = [&](syntax::Effect effect, const Node& node) {
        return std::ranges::any_of(outline_.places(effect), [&](const Node& place) {
            return place == node || (node.is(Role::operation) && node.sign().text() == "<<" &&
                                     place.begin() == node.begin());
        });
    };
    for (Node inner = value, outer = value.parent(); outer; inner = outer, outer = outer.parent()) {
        // Where reading takes a string, that is a prompt in a script and a format elsewhere.
        if (is_among_places(syntax::Effect::prints, outer) ||
            (table().is_script && is_among_places(syntax::Effect::reads_input, outer))) {
            return !holds(outer.text(), "to_file");
        }
        if (outer.is({Role::call, Role::creation}) && outer.parent().is(Role::throw_statement)) {
            return true;
        }
        if (outer.is(Role::arguments)) {
            const auto call =
                std::ranges::find(outline_.calls(), outer.parent(), &syntax::Call::node);
            if (call != outline_.calls().end() && !call->targets.empty()) {
                return passes_to_screen(*call, inner, depth);
            }
        }
        if (!carries_text(outer, inner)) {
            break;
        }
    }
    return false;
}

bool Model::passes_to_screen(const syntax::Call& call, const Node& argument, int depth) const {
    constexpr int deepest = 3;
    const auto place = static_cast<std::size_t>(
        std::ranges::find_if(call.arguments, [&](auto& one) { return argument.contains(one); }) -
        call.arguments.begin());
    return depth < deepest &&
           std::ranges::all_of(call.targets, [&](const syntax::Subprogram* target) {
               if (place >= target->parameters.size()) {
                   return false;
               }
               std::vector<Node> uses = syntax::identifiers(target->body);
               std::erase_if(
                   uses, [&](auto& use) { return use.text() != target->parameters[place].name; });
               return !uses.empty() && std::ranges::all_of(uses, [&](auto& use) {
                   return is_shown(use, depth + 1);
               });
           });
}

bool is_constant_name(std::string_view name) {
    static const RE2 capitals("[A-Z][A-Z0-9_]+");
    return full_match(name, capitals);
}

bool holds_word(std::string_view text, std::string_view word) {
    return partial_match(text, RE2("\\b" + RE2::QuoteMeta(piece_of(word)) + "\\b"));
}

Names names_in(const Node& node) {
    Names names;
    for (const Node& name : node.find({Role::name, Role::type_name})) {
        names.emplace(name.text());
    }
    return names;
}

}  // namespace grader::authoring::variants
