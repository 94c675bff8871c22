#include <algorithm>
#include <array>
#include <cstdlib>
#include <unordered_map>

#include "grader/base/pattern.hpp"
#include "grader/languages/python/repairs/repairs.hpp"

namespace grader::languages::python_mending {
namespace {

using mend::balance;
using mend::Candidates;
using mend::filler;
using mend::indent_of;
using mend::is_word_byte;
using mend::Slip;

/// The indents that a line could have, the nearest to its own first.
Strings possible_indents(const CodeLines& listing, int index) {
    const CodeLines::Line& above = listing[listing.neighbour(index, -1)];
    const std::string& below = listing[listing.neighbour(index, 1)].indent;
    Strings indents = {below, above.indent};
    if (above.mask.ends_with(':')) {
        indents.push_back(above.indent + (above.indent.ends_with('\t') ? "\t" : "    "));
    }
    for (int earlier = index - 1; earlier >= 0; --earlier) {
        if (listing[earlier].indent.size() < indents.back().size() &&
            !listing[earlier].code.empty()) {
            indents.push_back(listing[earlier].indent);
        }
    }
    indents.emplace_back();
    const auto width = [](const std::string& indent) {
        return static_cast<int>(replace_all(indent, "\t", "    ").size());
    };
    std::ranges::stable_sort(indents, {}, [&](const std::string& indent) {
        return std::abs(width(indent) - width(listing[index].indent));
    });
    return indents;
}

bool has_lone_indent(const CodeLines& listing, int index) {
    for (int other = 0; other < listing.size(); ++other) {
        if (other != index && listing[other].indent == listing[index].indent) {
            return false;
        }
    }
    return true;
}

std::string first_word(std::string_view statement) {
    return {statement.begin(), std::ranges::find_if_not(statement, is_word_byte)};
}

/// A statement with whatever it needs around it to be a program.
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
        if ((word == "elif" || word == "else") && !full_match(levels_.back().word, takes_else)) {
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

bool parses_alone(const syntax::Syntax& syntax, const std::string& statement) {
    // The grammar allows Python 2, and keywords as names.
    const syntax::Tree tree(syntax, made_whole(statement));
    static const RE2 keyword("pass|if|elif|else|while|for|def|return|and|or|not|in");
    return !tree.root().has_error() && !contains(statement, "<>") &&
           std::ranges::none_of(tree.root().descendants(), [](const Node& node) {
               return node.is("print_statement") ||
                      (node.is("identifier") && full_match(node.text(), keyword));
           });
}

int damage_of(const std::string& mask, const std::function<bool(const std::string&)>& parses) {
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
        const bool sound = balance(whole, "([{", ")]}") == 0 && parses(whole);
        if (sound) {
            index = last;
        }
        damage += (sound ? 0 : 3) + indents.add(indent, sound ? whole : statement, sound);
    }
    return damage + indents.finish();
}

}  // namespace

mend::Repairs::DamageMeter statement_meter(const mend::Repairs& repairs) {
    return [&repairs,
            known = std::unordered_map<std::string, bool>()](const std::string& text) mutable {
        return damage_of(masked(text, repairs.traits()).mask, [&](const std::string& statement) {
            const auto [entry, is_new] = known.try_emplace(statement);
            return entry->second =
                       is_new ? parses_alone(repairs.syntax(), statement) : entry->second;
        });
    };
}

Candidates indent_candidates(const CodeLines& listing, int faulty) {
    const Slip slip{
        "wrong_indent",
        "Lines of one block must start at the same place, further in than its first line."};
    const int above = listing.neighbour(faulty, -1);
    Candidates candidates;
    // An indent that no other line has is the likeliest to be the wrong one.
    std::array suspects = {faulty, above, listing.neighbour(above, -1)};
    std::stable_partition(suspects.begin(), suspects.end(),
                          [&](int index) { return has_lone_indent(listing, index); });
    for (const int index : suspects) {
        const CodeLines::Line& line = listing[index];
        for (const std::string& indent : possible_indents(listing, index)) {
            if (!line.code.empty() && indent != line.indent) {
                candidates.push_back({index, indent + line.code + line.rest, {slip}});
            }
        }
    }
    for (const int index : {above, faulty}) {
        const CodeLines::Line& line = listing[index];
        const int next = listing.neighbour(index, 1);
        if (line.mask.ends_with(':') && listing[next].indent.size() <= line.indent.size()) {
            // After a gap or a comment, the next line was not meant as the block.
            const auto place = next == index + 1 ? candidates.end() : candidates.begin();
            candidates.insert(
                place,
                {index,
                 line.with(line.code + " pass"),
                 {{"empty_block", "A block cannot be empty: write `pass` until it has code."}}});
        }
    }
    return candidates;
}

}  // namespace grader::languages::python_mending
