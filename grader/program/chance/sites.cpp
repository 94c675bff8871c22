#include "grader/program/chance/sites.hpp"

#include <algorithm>

namespace grader::chance {
namespace {

using syntax::Call;
using syntax::Node;
using syntax::Outline;
using syntax::Part;
using syntax::Role;

/// The node that takes this one as an operand, an argument or an index.
Node user_of(Node node) {
    do {
        node = node.parent();
    } while (node.is({Role::brackets, Role::argument, Role::arguments, Role::index}));
    return node;
}

bool is_written_to(const Node& node) {
    const Node user = user_of(node);
    return syntax::is_increment(user) ||
           (user.is(Role::assignment) && user.part(Part::target) == node);
}

bool is_signed(const Node& node, const std::string& signs) {
    return node.is(Role::operation) && syntax::matches(node.sign().text(), signs);
}

/// How far a draw has been worked on. `rand() % 6 + 1` is done: a further `* 2` is not part of it.
enum class Stage { raw, ranged, done };

class SiteFinder {
public:
    SiteFinder(const Outlines& files, const Dialect& dialect, bool items)
        : files_(files), dialect_(dialect), items_(items) {}

    std::vector<Site> find() {
        for (std::size_t file = 0; file < files_.size(); ++file) {
            for (const Call& call : files_[file]->calls()) {
                if (is_draw(file, call) && can_run(*files_[file], call.node)) {
                    draws_.emplace_back(file, &call);
                }
            }
        }
        for (const auto& [file, call] : draws_) {
            Site site = site_at(file, call->node);
            site.draw = call->node;
            site.is_item = is_call_of(*call, dialect_.picks);
            const bool is_raw = call->arguments.empty() && !site.is_item;
            follow(site, is_raw ? Stage::raw : Stage::ranged, 0);
        }
        return std::move(found_);
    }

private:
    static Site site_at(std::size_t file, const Node& node) {
        return {file, node, node.end(), std::string(node.text()), "", std::string(node.text())};
    }

    bool is_generator(std::size_t file, std::string_view name) const {
        return std::ranges::any_of(files_[file]->variables(), [&](const auto& variable) {
            return variable.name == name &&
                   syntax::matches(variable.declaration.text(), dialect_.generator);
        });
    }

    bool is_draw(std::size_t file, const Call& call) const {
        const Outline& outline = *files_[file];
        if (call.node.is(Role::creation) ||
            std::ranges::count(outline.places(syntax::Effect::reads_input), call.node) > 0) {
            return false;
        }
        const bool draws = is_call_of(call, dialect_.draws) || is_call_of(call, dialect_.picks) ||
                           (is_generator(file, call.name) && call.arguments.size() < 2) ||
                           (call.node.part(Part::callee).is(Role::call) &&
                            syntax::matches(call.name, dialect_.generator));
        // One generator may only be seeding another.
        const Call* user = call_at(file, user_of(call.node));
        const Node declarator =
            user_of(call.node).is(Role::list) ? user_of(call.node).parent() : user_of(call.node);
        return draws && (user == nullptr || !is_call_of(*user, dialect_.seeds)) &&
               !(declarator.is(Role::declarator) &&
                 syntax::matches(declarator.parent().part(Part::type).text(), dialect_.generator));
    }

    const Call* call_at(std::size_t file, const Node& node) const {
        const auto found = std::ranges::find(files_[file]->calls(), node, &Call::node);
        return found == files_[file]->calls().end() ? nullptr : &*found;
    }

    bool holds_a_draw(const Node& node) const {
        return std::ranges::any_of(
            draws_, [&](const auto& draw) { return node.contains(draw.second->node); });
    }

    /// Whether adding this sets where the range starts, as `low` does and a running total does not.
    bool is_offset(const Site& site, const Node& operand) const {
        if (syntax::is_integer(operand) || operand.is(Role::number)) {
            return true;
        }
        if (is_signed(operand, "[-+]")) {
            return is_offset(site, operand.child(0)) && is_offset(site, operand.child(1));
        }
        const Call* draw = call_at(site.file, site.draw);
        const std::string_view name = syntax::last_name(operand).text();
        return operand.is({Role::name, Role::member}) &&
               (draw == nullptr || draw->arguments.size() < 2) &&
               (contains(site.sample, name) || times_set(*files_[site.file], name) < 2);
    }

    /// Takes in `outer`, which holds the site.
    static void widen(Site& site, const Node& outer) {
        const std::string_view text = outer.text();
        if (!site.sample.empty()) {
            site.sample = std::string(text.substr(0, site.node.begin() - outer.begin())) +
                          site.sample + std::string(text.substr(site.end - outer.begin()));
        }
        site.node = outer;
        site.end = outer.end();
        site.value = text;
    }

    bool climb_arithmetic(Site& site, Stage& stage, const Node& user) const {
        const bool is_left = user.child(0).contains(site.node);
        const Node other = unwrapped(user.child(is_left ? 1 : 0));
        if (site.is_item || holds_a_draw(other) || !other.find({Role::quoted}).empty()) {
            return false;
        }
        if (is_signed(user, R"(\*|//?|%)") && stage == Stage::raw) {
            widen(site, user);
            return true;
        }
        if (is_signed(user, R"(\||>>+)") ||
            (is_signed(user, is_left ? "[-+]" : R"(\+)") && is_offset(site, other))) {
            widen(site, user);
            stage = Stage::done;
            return true;
        }
        // In `total + rand() % 6 + 1`, the grammar gives the 1 to the whole sum.
        const Node sum = user.parent();
        if (!is_left && user.end() == site.end && is_signed(user, R"(\+)") &&
            is_signed(sum, R"(\+)") && syntax::is_integer(sum.child(1))) {
            const std::string rest(sum.text().substr(site.end - sum.begin()));
            site.value += rest;
            site.sample += site.sample.empty() ? "" : rest;
            site.end = sum.end();
        }
        return false;
    }

    /// One step outwards, if what stands there is still the drawn value.
    bool climb(Site& site, Stage& stage) const {
        const Node user = user_of(site.node);
        if (user.is(Role::operation)) {
            return climb_arithmetic(site, stage, user);
        }
        const Call* call = call_at(site.file, user);
        const bool is_first = call != nullptr && !call->arguments.empty() &&
                              call->arguments.front().contains(site.node);
        if (user.is(Role::cast) || (is_first && is_call_of(*call, dialect_.conversions))) {
            widen(site, user);
            return true;
        }
        const bool removes = is_first && is_call_of(*call, dialect_.removals);
        if ((user.is(Role::subscript) && !is_written_to(user) &&
             (user.part(Part::value).contains(site.node)
                  ? !site.is_item
                  : !is_single_pick(site) && syntax::is_integer(user.part(Part::value)))) ||
            (!site.is_item && (removes || (is_first && is_call_of(*call, dialect_.lookups))))) {
            widen(site, user);
            site.sample = removes ? "" : site.sample;
            site.is_item = true;
            stage = Stage::done;
            return true;
        }
        return false;
    }

    /// `words[i][0]` is a letter of the word, but `sample(words, 1)[0]` is the word.
    static bool is_single_pick(const Site& site) { return site.is_item && site.node != site.draw; }

    /// The variable that is given the site's value, as it is written there.
    static Node holder_of(const Site& site) {
        const Node user = user_of(site.node);
        if (!site.target.empty()) {
            return syntax::last_name(site.node.child(0));
        }
        if (syntax::is_plain_assignment(user)) {
            return syntax::last_name(user.part(Part::target));
        }
        return user.is(Role::declarator) ? syntax::declared_name(user) : Node();
    }

    std::vector<Node> later_reads(const Site& site, const Node& holder) const {
        const syntax::Subprogram* inside = files_[site.file]->enclosing(site.node);
        const Node scope = inside != nullptr && !holder.parent().is(Role::member)
                               ? inside->node
                               : files_[site.file]->tree().root();
        std::vector<Node> reads = syntax::identifiers(scope);
        std::erase_if(reads, [&](const Node& name) {
            return name.text() != holder.text() || name.begin() < site.end ||
                   (syntax::is_plain_assignment(name.parent()) && is_written_to(name));
        });
        return reads;
    }

    /// The site as it stands where its variable is read.
    static Site carried(const Site& site, const Node& read) {
        Site next = site_at(site.file, read);
        next.sample = site.sample.empty() ? "" : "(" + site.sample + ")";
        next.draw = site.draw;
        return next;
    }

    /// `i = rand() % 5` and then `words[i]`.
    bool follow_index(const Site& site, Stage stage, const std::vector<Node>& reads) {
        std::vector<Site> items;
        for (const Node& read : reads) {
            Site item = carried(site, read);
            for (Stage now = stage; !item.is_item && climb(item, now);) {
            }
            if (item.is_item && (items.empty() || item.value == items.front().value)) {
                items.push_back(item);
            }
        }
        for (Site& item : items) {
            item.is_reused = items.size() > 1;
            found_.push_back(item);
        }
        return !items.empty();
    }

    /// `n = rand()` and then `n = n % 100`, `n++`, or `secret = n + 1` if `n` is not read again.
    bool follow_step(const Site& site, Stage stage, const std::vector<Node>& reads, int depth) {
        const auto block_of = [](const Node& node) { return node.enclosing({Role::block}); };
        const Node user = user_of(reads.front());
        if (block_of(reads.front()) != block_of(site.node)) {
            return false;
        }
        Site next = carried(site, reads.front());
        const std::string sign(user.sign().text());
        if (is_written_to(reads.front())) {
            const std::string step =
                syntax::is_increment(user) ? "1" : std::string(user.part(Part::value).text());
            if (!user.parent().is(Role::expression_statement) || holds_a_draw(user) ||
                (user.is(Role::assignment) && !is_offset(site, user.part(Part::value)))) {
                return false;
            }
            const std::string rest = " " + sign.substr(0, 1) + " (" + step + ")";
            next.target = reads.front().text();
            next.value = next.target + rest;
            next.sample += next.sample.empty() ? "" : rest;
            next.node = user;
            next.end = user.end();
        } else {
            while (climb(next, stage)) {
            }
            const bool is_kept = holder_of(next) || user_of(next.node).is(Role::return_statement);
            if (next.node == reads.front() || next.is_item || !is_kept ||
                (reads.size() > 1 && holder_of(next).text() != reads.front().text())) {
                return false;
            }
        }
        follow(next, stage, depth + 1);
        return true;
    }

    /// The calls of a subprogram such as `between(low, high)` are draws in their own right.
    bool follow_calls(const Site& site, Stage stage, int depth) {
        const Outline& outline = *files_[site.file];
        const syntax::Subprogram* inside = outline.enclosing(site.node);
        if (inside == nullptr || outline.does(syntax::Effect::reads_input, *inside) ||
            outline.does(syntax::Effect::prints, *inside)) {
            return false;
        }
        std::vector<std::pair<Site, Stage>> calls;
        bool differ = !inside->parameters.empty();
        for (std::size_t file = 0; file < files_.size(); ++file) {
            for (const Call& call : files_[file]->calls()) {
                if (std::ranges::count(call.targets, inside) > 0 && call.inside != inside &&
                    can_run(*files_[file], call.node)) {
                    Site next = site_at(file, call.node);
                    next.draw = site.draw;
                    calls.emplace_back(next, stage);
                    Stage further = stage;
                    differ = differ || items_ || climb(next, further);
                }
            }
        }
        if (differ) {
            for (const auto& [next, at] : calls) {
                follow(next, at, depth + 1);
            }
        }
        return differ && !calls.empty();
    }

    void follow(Site site, Stage stage, int depth) {
        constexpr int most_steps = 6;
        while (site.target.empty() && site.end == site.node.end() && climb(site, stage)) {
        }
        const Node user = user_of(site.node);
        if (stage == Stage::raw && site.node == site.draw && is_signed(user, "[<>]=?")) {
            return;  // `random() < 0.3` has no value that a sheet would name.
        }
        if (!site.is_item && site.end == site.node.end() && depth < most_steps) {
            const Node holder = holder_of(site);
            const auto reads = holder.is(Role::name) ? later_reads(site, holder)  //
                                                     : std::vector<Node>();
            const bool is_result =
                user.is({Role::return_statement, Role::lambda}) ||
                (reads.size() == 1 && user_of(reads.front()).is(Role::return_statement));
            if ((is_result && follow_calls(site, stage, depth)) ||
                (!reads.empty() && (follow_step(site, stage, reads, depth) ||
                                    (items_ && follow_index(site, stage, reads))))) {
                return;
            }
        }
        if (files_[site.file]->does(syntax::Effect::reads_input, site.node)) {
            site.sample.clear();
        }
        if (std::ranges::count(found_, site.node, &Site::node) == 0) {
            found_.push_back(std::move(site));
        }
    }

    const Outlines& files_;
    const Dialect& dialect_;
    bool items_;
    std::vector<std::pair<std::size_t, const Call*>> draws_;
    std::vector<Site> found_;
};

}  // namespace

std::vector<Site> find_draws(const Outlines& files, const Dialect& dialect, bool items) {
    return SiteFinder(files, dialect, items).find();
}

bool is_call_of(const Call& call, const std::string& pattern) {
    return call.targets.empty() && syntax::matches(call.receiver + "." + call.name, pattern);
}

bool can_run(const Outline& file, const Node& node) {
    const syntax::Subprogram* inside = file.enclosing(node);
    return (inside == nullptr || file.main_reaches(*inside)) && !syntax::is_switched_off(node);
}

long times_set(const Outline& file, std::string_view name) {
    return std::ranges::count(syntax::assigned_in(file.tree().root()), name) +
           std::ranges::count_if(file.variables(), [&](const syntax::Variable& variable) {
               return variable.name == name && variable.value &&
                      !variable.declaration.is(Role::assignment);
           });
}

}  // namespace grader::chance
