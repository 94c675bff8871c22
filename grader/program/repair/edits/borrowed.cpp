#include <algorithm>
#include <set>

#include "grader/program/repair/edits/site.hpp"
#include "grader/program/repair/likeness.hpp"

namespace grader::repair {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

constexpr std::size_t most_spellings = 6;
constexpr std::size_t most_borrowed = 1500;

/// One right answer, from which code is taken and put in the student's own names.
class Lender {
public:
    Lender(Site& site, const syntax::Outline& model)
        : site_(site), model_(model), scopes_(model), parts_(code_of(model, site.clues.functions)) {
        for (const Node& part : site.parts) {
            for (const Node& node : part.descendants()) {
                room_ += node.is({Role::name, Role::number, Role::operation, Role::call}) ? 1 : 0;
            }
            own_.learn(part.text());
        }
    }

    void lend() {
        swap_in({Role::return_statement}, flaws::result, [](auto& node) { return node.child(0); });
        swap_in({Role::if_statement}, flaws::condition, test_of);
        swap_in({Role::while_loop, Role::counting_loop}, flaws::loop_range, test_of);
        swap_in({Role::each_loop}, flaws::loop_range, value_of);
        swap_in({Role::assignment, Role::declarator}, flaws::arithmetic, value_of);
        swap_in({Role::expression_statement}, flaws::wrong_line, printed_by);
        add_statements();
    }

private:
    static Node test_of(const Node& node) {
        return syntax::unbracketed(node.part(Part::condition));
    }
    static Node value_of(const Node& node) { return node.part(Part::value); }
    static Node printed_by(const Node& statement) {
        const Node call = statement.child(0);
        return syntax::is_print_call(call) ? call.part(Part::arguments) : Node();
    }

    /// What is borrowed must be a small part of what the student wrote.
    bool is_small(const Node& code) const {
        const auto size = code.find({Role::name, Role::number, Role::operation, Role::call}).size();
        return code && code.last_line() - code.line() < 2 && 3 * size <= room_ && size <= 16;
    }

    /// The student's names that might stand for one of the model's.
    Strings namesakes(const Name& theirs, const std::vector<const Name*>& visible) const {
        Strings found;
        for (const Name* own : visible) {
            const bool is_same = theirs.parameter >= 0 && !site_.clues.functions.empty()
                                     ? own->parameter == theirs.parameter
                                     : own->text == theirs.text;
            if (is_same) {
                return {own->text};
            }
            if (own->type == theirs.type && (own->parameter < 0) == (theirs.parameter < 0)) {
                found.push_back(own->text);
            }
        }
        return found;
    }

    /// The code in each way that it might be written at this place.
    Strings spellings(const Node& code, const Node& place) const {
        const std::vector<const Name*> visible = site_.scopes.visible_at(place);
        std::vector<Node> uses = syntax::identifiers(code);
        if (std::ranges::any_of(uses, [&](const Node& name) {
                return model_.subprogram(name.text()) != nullptr &&
                       site_.outline.subprogram(name.text()) == nullptr;
            })) {
            return {};
        }
        std::erase_if(uses, [&](const Node& name) {
            const Name* meant = is_plain_name(name) ? scopes_.meant_by(name) : nullptr;
            return meant == nullptr || code.contains(meant->scope);
        });
        std::vector<Strings> ways{{}};
        Strings names;
        for (const Node& use : uses) {
            if (std::ranges::count(names, use.text()) > 0) {
                continue;
            }
            names.emplace_back(use.text());
            std::vector<Strings> longer;
            for (const Strings& way : ways) {
                for (const std::string& own : namesakes(*scopes_.meant_by(use), visible)) {
                    if (std::ranges::count(way, own) == 0 && longer.size() < most_spellings) {
                        longer.emplace_back(way).push_back(own);
                    }
                }
            }
            ways = std::move(longer);
        }
        Strings all;
        for (const Strings& way : ways) {
            Edits edits;
            for (const Node& use : uses) {
                const auto index = std::ranges::find(names, use.text()) - names.begin();
                edits.push_back({use.begin() - code.begin(), use.end() - code.begin(),
                                 way[static_cast<std::size_t>(index)]});
            }
            all.push_back(replace_all(syntax::apply_edits(code.text(), std::move(edits)),
                                      "\n" + indent_at(model_.tree().text(), code.begin()), "\n"));
        }
        return all;
    }

    std::vector<Node> models_nodes(syntax::Roles roles) const {
        std::vector<Node> all;
        for (const Node& part : parts_) {
            std::ranges::copy(part.find(roles), std::back_inserter(all));
        }
        return all;
    }

    void swap_in(syntax::Roles roles, const Flaw& flaw, Node (*piece_of)(const Node&)) {
        const std::vector<Node> holders = site_.nodes(roles);
        const std::vector<Node> lenders = models_nodes(roles);
        const bool are_few = holders.size() * lenders.size() <= 16;
        for (const Node& lender : lenders) {
            const Node code = piece_of(lender);
            if (!is_small(code) || code.is({Role::name, Role::number})) {
                continue;
            }
            Likeness theirs;
            theirs.learn(code.text());
            for (const Node& holder : holders) {
                const Node place = piece_of(holder);
                const double likeness = theirs.of(place.text());
                if (!place || ((!are_few || code.is(Role::arguments)) && likeness < 0.3)) {
                    continue;
                }
                const Strings ways = spellings(code, place);
                for (const std::string& way : ways) {
                    const double rarer = 2 - flaw.rarity + (ways.size() > 1 ? 0.7 : 0.3) - likeness;
                    site_.replace(place, way, flaw, rarer).is_borrowed = true;
                }
            }
        }
    }

    void add_statements() {
        const auto depth = [](Node node) {
            int loops = 0;
            while ((node = node.enclosing({Role::loop}))) {
                ++loops;
            }
            return loops;
        };
        std::size_t made = 0;
        for (const Node& code : models_nodes(
                 {Role::expression_statement, Role::return_statement, Role::if_statement})) {
            const std::vector<Node> block = code.parent().children();
            const bool is_return = code.is(Role::return_statement);
            if (!holds_statements(code.parent()) || !is_small(code) || syntax::is_docstring(code) ||
                !code.find({Role::break_statement, Role::continue_statement}).empty() ||
                (!is_return && own_.of(code.text()) == 1)) {
                continue;
            }
            for (const Node& place : site_.statements()) {
                const std::vector<Node> own = statements_of(place.parent());
                const bool is_last = own.back() == place;
                const bool fits = depth(place) == depth(code) && made < most_borrowed &&
                                  (site_.outline.enclosing(place) == nullptr) ==
                                      (model_.enclosing(code) == nullptr);
                for (const std::string& way : fits ? spellings(code, place) : Strings()) {
                    ++made;
                    if (!is_return) {
                        add(place, site_.before(place, way), flaws::missing, code,
                            (own.front() == place) == (block.front() == code) ? 0.3 : 0.6);
                    }
                    if (is_last && !place.is(Role::return_statement)) {
                        add_after(place, way, code, block.back() == code ? 0.2 : 0.6);
                    }
                }
            }
        }
    }

    /// What a `return` after this would skip, in code that has no result to give.
    Node skipped_by_leaving(const Node& place) const {
        const syntax::Subprogram* inside = site_.outline.enclosing(place);
        const Node test = place.enclosing({Role::if_statement, Role::loop});
        if (inside == nullptr || !(inside->is_entry || inside->is_void) ||
            !test.is(Role::if_statement)) {
            return {};
        }
        const std::vector<Node> block = statements_of(test.parent());
        const auto next =
            std::ranges::find_if(block, [&](const Node& one) { return one.begin() >= test.end(); });
        return next == block.end() ? Node() : *next;
    }

    void add_after(const Node& place, const std::string& way, const Node& code, double rarer) {
        const bool is_return = code.is(Role::return_statement);
        Change& change = add(place, site_.after(place, way),
                             is_return ? flaws::no_return : flaws::missing, code, rarer);
        change.line = place.last_line();
        if (const Node skipped = is_return ? skipped_by_leaving(place) : Node()) {
            change.line = skipped.line();
            change.flaw = flaws::either;
            change.rarity += 0.3;  // An `else` says the same, and borrows nothing.
        }
    }

    Change& add(const Node& place, Edits edits, const Flaw& flaw, const Node& code, double rarer) {
        Change& change = site_.add(place, std::move(edits), flaw, rarer);
        change.is_borrowed = true;
        change.alters_flow = code.is(Role::return_statement);
        return change;
    }

    Site& site_;
    const syntax::Outline& model_;
    Scopes scopes_;
    std::vector<Node> parts_;
    Likeness own_;
    std::size_t room_ = 0;
};

}  // namespace

void borrow_code(Site& site) {
    for (const syntax::Outline* model : site.clues.models) {
        Lender(site, *model).lend();
    }
}

}  // namespace grader::repair
