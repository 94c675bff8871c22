#include "grader/program/mend/syntax/damage.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "grader/base/text.hpp"

namespace grader::mend {
namespace {

int tree_damage(const syntax::Node& root) {
    int damage = 0;
    std::vector<syntax::Node> waiting = {root};
    while (!waiting.empty()) {
        const syntax::Node node = waiting.back();
        waiting.pop_back();
        if (node.is_missing() || node.is("ERROR")) {
            damage += 2 + std::min(node.last_line() - node.line(), 3);
        }
        if (node.has_error()) {
            std::ranges::copy(node.all_children(), std::back_inserter(waiting));
        }
    }
    return damage;
}

/// Counted statement by statement, so that a missing bracket and a spare one do not cancel out.
int unpaired_brackets(const std::string& mask) {
    int unpaired = 0;
    int open = 0;
    for (const std::string& line : split(mask, '\n')) {
        open += balance(line, "([", ")]");
        const std::string_view code = trim(line);
        if (open < 0 || code.ends_with(';') || code.ends_with('{') || code.ends_with('}')) {
            unpaired += std::abs(std::exchange(open, 0));
        }
    }
    return unpaired + open;
}

std::string first_word(std::string_view statement) {
    return {statement.begin(), std::ranges::find_if_not(statement, is_word_byte)};
}

/// A Python statement with whatever it needs around it to be a program.
std::string made_whole(std::string statement) {
    const std::string word = first_word(statement);
    const bool header = statement.ends_with(':');
    std::ranges::replace(statement, filler, 'x');
    if (header && word == "match") {
        return statement + "\n case _: pass\n";
    }
    statement += header ? " pass\n" : "\n";
    if (word == "elif" || word == "else") {
        return "if x: pass\n" + statement;
    }
    if (word == "except" || word == "finally") {
        return "try: pass\n" + statement;
    }
    if (word == "case" && contains(statement, ":")) {
        return "match x:\n " + statement;
    }
    if (word == "try") {
        return statement + "except: pass\n";
    }
    return statement.starts_with('@') ? statement + "def f(): pass\n" : statement;
}

/// Follows Python's rules of indentation, statement by statement.
class Indents {
public:
    /// How many rules the next statement breaks.
    int add(std::string_view indent, const std::string& statement, bool sound) {
        const bool deeper = indent.size() > levels_.back().indent.size() &&
                            indent.starts_with(levels_.back().indent);
        int faults = static_cast<int>(after_sound_ && deeper != after_header_);
        if (deeper) {
            levels_.push_back({std::string(indent), ""});
        }
        while (levels_.back().indent.size() > indent.size()) {
            levels_.pop_back();
        }
        if (levels_.back().indent != indent) {
            ++faults;
            levels_.push_back({std::string(indent), ""});
        }
        static const RE2 takes_else("if|elif|for|while|except|\\?");
        const std::string word = first_word(statement);
        if ((word == "elif" || word == "else") &&
            !RE2::FullMatch(levels_.back().word, takes_else)) {
            ++faults;
        }
        levels_.back().word = sound ? word : "?";
        after_header_ = statement.ends_with(':');
        after_sound_ = sound;
        return faults;
    }

    int finish() const { return static_cast<int>(after_sound_ && after_header_); }

private:
    struct Level {
        std::string indent;
        std::string word;  ///< The first of its latest statement.
    };
    std::vector<Level> levels_ = {{}};
    bool after_header_ = false;
    bool after_sound_ = true;
};

}  // namespace

int DamageMeter::measure(const std::string& text) {
    const Masked code = masked(text, grammar_);
    if (grammar_ == Grammar::python) {
        return measure_python(code.mask);
    }
    const int unpaired = unpaired_brackets(code.mask) + std::abs(balance(code.mask, "{", "}"));
    return tree_damage(syntax::Tree(grammar_, text).root()) + 8 * (code.unclosed + unpaired);
}

// One slip can derail the parse of a whole Python file, so statements are parsed one by one.
int DamageMeter::measure_python(const std::string& mask) {
    const Strings lines = split(mask, '\n');
    Indents indents;
    int damage = 0;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        std::string statement(trim(lines[index]));
        if (statement.empty()) {
            continue;
        }
        const std::string_view indent = indent_of(lines[index]);
        std::string whole = statement;
        std::size_t last = index;
        for (int open = balance(whole, "([{", ")]}");
             (open > 0 || whole.ends_with('\\')) && last + 1 < lines.size();) {
            whole += "\n" + std::string(trim(lines[++last]));
            open += balance(lines[last], "([{", ")]}");
        }
        const bool sound = balance(whole, "([{", ")]}") == 0 && parses_alone(whole);
        if (sound) {
            index = last;
        }
        damage += (sound ? 0 : 3) + indents.add(indent, sound ? whole : statement, sound);
    }
    return damage + indents.finish();
}

bool DamageMeter::parses_alone(const std::string& statement) {
    const auto [known, is_new] = statements_.try_emplace(statement, false);
    if (is_new) {
        // The grammar allows Python 2, and keywords as names.
        const syntax::Tree tree(Grammar::python, made_whole(statement));
        static const RE2 keyword("pass|if|elif|else|while|for|def|return|and|or|not|in");
        known->second =
            !tree.root().has_error() && !contains(statement, "<>") &&
            std::ranges::none_of(tree.root().descendants(), [](const syntax::Node& node) {
                return node.is("print_statement") ||
                       (node.is("identifier") && RE2::FullMatch(node.text(), keyword));
            });
    }
    return known->second;
}

}  // namespace grader::mend
