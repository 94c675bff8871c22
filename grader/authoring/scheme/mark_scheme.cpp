#include "grader/authoring/scheme/mark_scheme.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "grader/authoring/scheme/entries.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/warning.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring {
namespace scheme {
namespace {

constexpr std::size_t longest_id = 36;
constexpr std::size_t most_scheme_lines = 1000;
constexpr std::size_t most_scheme_paragraphs = 20'000;

bool same_marks(double one, double other) {
    return std::abs(one - other) < 1e-6;
}

/// All that stands under an entry, in the order of the document.
void gather_under(const Entry& entry, std::vector<const Entry*>& found) {
    for (const Entry& child : entry.children) {
        found.push_back(&child);
        gather_under(child, found);
    }
}

std::vector<const Entry*> all_under(const Entry& entry) {
    std::vector<const Entry*> found;
    gather_under(entry, found);
    return found;
}

/// "Good (3)", "Fair (2)" and "Poor (0)" are marks to choose from, and not to add up.
std::optional<double> best_level(const Entry& entry) {
    static const RE2 level(text::with_word_lists(R"((?i)^\W*{scheme_levels}( \d)?\s*($|[:(–—-]))"));
    std::optional<double> best;
    std::size_t levels = 0;
    for (const Entry& child : entry.children) {
        best = std::max(best, child.marks);
        const bool has_parts =
            std::ranges::any_of(child.children, [](auto& one) { return one.marks.has_value(); });
        levels += child.marks && !has_parts && (child.is_level || partial_match(child.title, level))
                      ? 1
                      : 0;
    }
    // A part cannot be worth the whole, if there are other parts.
    const auto marked =
        std::ranges::count_if(entry.children, [](auto& child) { return child.marks.has_value(); });
    if (entry.marks && entry.marks == best && marked > 1 &&
        entry.children.front().kind == Entry::Kind::item) {
        return best;
    }
    const bool has_nothing = std::ranges::any_of(entry.children, [](const Entry& child) {
        return child.marks == 0 && child.kind == Entry::Kind::item;
    });
    return levels > 1 || (has_nothing && (!entry.marks || entry.marks == best)) ? best
                                                                                : std::nullopt;
}

/// Turns entries into sections. A mark is never made up: marks that the document does not share
/// out stay together on one line.
class Sharer {
public:
    /// Entries that fail the test are passed over, with all under them.
    explicit Sharer(std::function<bool(const Entry&)> counts) : counts_(std::move(counts)) {}

    MarkScheme scheme;

    void add(const Entry& entry, const Entry& parent) {
        if (!counts_(entry) || (entry.children.empty() && names_a_total(entry.title))) {
            return;
        }
        if (is_extra(entry)) {
            if (entry.marks || !inside(entry).scheme.sections.empty()) {
                scheme.notes.push_back(
                    fmt::format("\"{}\" is left out, as it stands outside the total.",
                                shorten(entry.title, 80)));
            }
            return;
        }
        const auto level = best_level(entry);
        const auto marks = entry.marks ? entry.marks : level;
        if (!level && add_parts(entry)) {
            return;
        }
        if (marks > 0 && (level || !share_out(entry, parent))) {
            const bool is_section = entry.kind == Entry::Kind::heading &&
                                    !(entry.details.empty() && entry.children.empty());
            add_line(is_section ? entry : parent, entry, *marks, true);
        }
    }

private:
    static bool is_extra(const Entry& entry) {
        static const RE2 extra(text::with_word_lists(
            R"((?i)^\W*(\w+ )?{scheme_extras}\s*($|[:()–—-]|{mark_units}|task|challenge|question)|\({scheme_extras}\))"));
        return entry.marks.value_or(0) < 0 || partial_match(entry.title, extra);
    }

    Sharer inside(const Entry& entry) const {
        Sharer inner(counts_);
        for (const Entry& child : entry.children) {
            inner.add(child, entry);
        }
        return inner;
    }

    /// Whether what stands under an entry has marks of its own, and enough to stand for it.
    bool add_parts(const Entry& entry) {
        Sharer inner = inside(entry);
        const double sum = inner.scheme.total();
        if (entry.marks && !entry.is_each && !same_marks(sum, *entry.marks)) {
            if (inner.scheme.line_count() < 2 || sum < *entry.marks * 0.75) {
                return false;
            }
            scheme.notes.push_back(fmt::format("\"{}\" has {}, but its lines add up to {}.",
                                               entry.title, counted(*entry.marks, "mark"),
                                               format_number(sum)));
        }
        append(scheme.notes, inner.scheme.notes);
        std::ranges::move(inner.scheme.sections, std::back_inserter(scheme.sections));
        owner_ = inner.owner_ != nullptr ? inner.owner_ : owner_;
        return sum > 0;
    }

    /// A mark for each point of a list, where there are as many points as marks.
    bool share_out(const Entry& entry, const Entry& parent) {
        std::vector<const Entry*> outer;
        for (const Entry& child : entry.children) {
            outer.push_back(&child);
        }
        const std::vector<const Entry*> all = all_under(entry);
        std::vector<const Entry*> inner = all;
        std::erase_if(inner, [](const Entry* one) { return !one->children.empty(); });
        std::vector<const Entry*> with_itself = all;
        with_itself.insert(with_itself.begin(), &entry);
        const double marks = entry.marks.value_or(0);
        for (const auto& points : {outer, all, inner, with_itself}) {
            if (all.empty() ||
                std::ranges::any_of(points,
                                    [](auto* one) { return one->kind != Entry::Kind::item; }) ||
                !(entry.is_each || same_marks(static_cast<double>(points.size()), marks))) {
                continue;
            }
            for (const Entry* point : points) {
                add_line(points.front() == &entry ? parent : entry, *point,
                         entry.is_each ? marks : 1, points.size() < all.size());
            }
            return true;
        }
        return false;
    }

    void add_line(const Entry& section, const Entry& line, double marks, bool with_children) {
        if (owner_ != &section) {
            scheme.sections.push_back({.title = section.title});
            owner_ = &section;
        }
        Strings details = line.details;
        for (const Entry* under : with_children ? all_under(line) : std::vector<const Entry*>()) {
            details.push_back(under->title +
                              (under->marks ? " (" + format_number(*under->marks) + ")" : ""));
            append(details, under->details);
        }
        for (std::string& detail : details) {
            detail += detail.find_last_of(".:;!?") + 1 == detail.size() ? "" : ".";
        }
        scheme.sections.back().lines.push_back({line.id, line.title, marks, join(details, " ")});
    }

    std::function<bool(const Entry&)> counts_;
    const Entry* owner_ = nullptr;  ///< Of the last section.
};

/// A worksheet may give its marks twice, beside the tasks and in a table, so each is read apart.
/// The likeliest come first.
std::vector<MarkScheme> readings_of(const Entry& root) {
    const auto has_rows = [](const Entry& entry) {
        return entry.kind == Entry::Kind::row ||
               std::ranges::any_of(all_under(entry),
                                   [](auto* one) { return one->kind == Entry::Kind::row; });
    };
    const auto any = [](const Entry&) { return true; };
    std::vector<MarkScheme> readings;
    const auto read = [&](const Entry& top, std::function<bool(const Entry&)> counts) {
        Sharer sharer(std::move(counts));
        sharer.add(top, top);
        if (sharer.scheme.total() > 0) {
            readings.push_back(std::move(sharer.scheme));
        }
    };
    for (const Entry* entry : all_under(root)) {
        if (entry->kind == Entry::Kind::heading && mentions(entry->title, "scheme_titles")) {
            read(*entry, any);
        }
    }
    read(root, has_rows);
    // Without a table that only sums up the marked headings.
    read(root, [](const Entry& entry) {
        return entry.marks || std::ranges::any_of(all_under(entry), [](auto* one) {
                   return one->kind == Entry::Kind::heading && one->marks;
               });
    });
    read(root, [](const Entry& entry) { return entry.kind != Entry::Kind::row; });
    read(root, any);
    return readings;
}

/// "sections A and B, each marked by the table below"
void repeat_for_sections(const intake::Paragraphs& paragraphs, MarkScheme& scheme) {
    static const RE2 shared(text::with_word_lists(
        R"((?i)\b{section_column}s ((?:[^\s,]+, )*[^\s,]+,? and [^\s,]+),? (?:are )?each marked)"));
    std::string names;
    if (scheme.sections.size() == 1 && std::ranges::any_of(paragraphs, [&](const auto& one) {
            return partial_match(one.text, shared, &names);
        })) {
        const MarkScheme::Section table = scheme.sections.front();
        scheme.sections.clear();
        for (const std::string& name : split(replace_all(names, ",", ""), ' ')) {
            if (name != "and") {
                scheme.sections.push_back({.title = name, .lines = table.lines});
            }
        }
    }
}

/// With a total to go by, the finest reading that meets it.
std::optional<MarkScheme> best_reading(const intake::Paragraphs& paragraphs) {
    const Contents contents = contents_of(paragraphs);
    std::vector<MarkScheme> readings = readings_of(contents.root);
    if (readings.empty()) {
        return std::nullopt;
    }
    for (MarkScheme& reading : readings) {
        repeat_for_sections(paragraphs, reading);
    }
    // Each part may have a total of its own.
    double total = contents.totals.empty() ? 0 : std::ranges::max(contents.totals);
    double sum_of_totals = 0;
    std::ranges::for_each(contents.totals, [&](double one) { sum_of_totals += one; });
    const auto meets = [&](const MarkScheme& one) { return same_marks(one.total(), total); };
    const double stated = total;
    if (std::ranges::none_of(readings, meets)) {
        total = sum_of_totals;
    }
    const bool is_met = std::ranges::any_of(readings, meets);
    if (!is_met) {
        // A scheme's own heading is believed, unless it covers only a corner of the marks.
        const double whole = readings.back().total();
        total = std::ranges::find_if(readings, [&](auto& one) {
                    return 2 * one.total() >= whole;
                })->total();
    }
    MarkScheme best = *std::ranges::max_element(
        readings, {}, [&](const MarkScheme& one) { return meets(one) ? one.line_count() : 0; });
    append(best.notes, contents.notes);
    if (!is_met && stated > 0) {
        best.notes.push_back(fmt::format(
            "The document gives a total of {}, but the lines that were found add up to {}.",
            format_number(stated), format_number(total)));
    } else if (!same_marks(readings.back().total(), total) && !is_met) {
        best.notes.emplace_back("Other parts of the document give marks too; they are left out.");
    }
    if (!contents.root.children.empty() && contents.root.details.empty() &&
        contents.root.children.front().kind == Entry::Kind::heading &&
        paragraphs.front().kind != intake::Paragraph::Kind::row) {
        best.title = contents.root.children.front().title;
    }
    return best;
}

/// "Part 2: The whole game" gives "the-whole-game", and a name in backticks stays as it is.
std::string id_for(std::string title, std::size_t most_words = 3) {
    static const RE2 name(R"(`?([\p{Ll}\d][\pL\pN_.-]*)`?)");
    static const RE2 numbering(
        text::with_word_lists(R"((?i)^({section_column} )?\w{1,2}[.:)]\s+)"));
    static const RE2 word(R"(([\pL\pN]+))");
    if (std::string given; title.size() <= longest_id && full_match(title, name, &given)) {
        return given;
    }
    RE2::Replace(&title, numbering, "");
    Strings words;
    re2::StringPiece rest(title);
    for (std::string one; words.size() < most_words && RE2::FindAndConsume(&rest, word, &one);) {
        if (one.size() <= longest_id &&
            (!text::is_listed(lower(one), "articles") || rest.empty())) {
            words.push_back(fold_case(one));
        }
    }
    return words.empty() ? "marks" : join(words, "-");
}

std::string unused_id(const std::string& wanted, std::set<std::string>& used) {
    std::string id = wanted;
    for (int copy = 2; !used.insert(id).second; ++copy) {
        id = fmt::format("{}-{}", wanted, copy);
    }
    return id;
}

void give_ids(MarkScheme& scheme) {
    static const RE2 fit(R"([\pL\pN][\pL\pN_.()-]*)");
    static const RE2 scheme_name(
        text::with_word_lists(R"((?i)\s*[:–—-]\s*{scheme_titles}( {scheme_titles}| scheme)?$)"));
    RE2::Replace(&scheme.title, scheme_name, "");
    std::multiset<std::string> given;
    for (const MarkScheme::Section& section : scheme.sections) {
        std::ranges::for_each(section.lines, [&](auto& line) { given.insert(line.id); });
    }
    std::set<std::string> section_ids;
    std::set<std::string> line_ids;
    for (MarkScheme::Section& section : scheme.sections) {
        section.id = unused_id(id_for(section.title), section_ids);
        if (section.title == "`" + section.id + "`" || section.title.empty()) {
            section.title = section.title.empty() ? "Marks" : section.id;
        }
        for (std::size_t index = 0; index < section.lines.size(); ++index) {
            std::string& id = section.lines[index].id;
            const bool is_fit = id.size() <= longest_id && full_match(id, fit);
            if (!is_fit || given.count(id) > 1) {
                id = section.id + "-" + (is_fit ? id : std::to_string(index + 1));
            }
            id = unused_id(id, line_ids);
        }
    }
}

std::optional<MarkScheme> scheme_among(intake::Paragraphs paragraphs, const std::string& name) {
    if (paragraphs.size() > most_scheme_paragraphs) {
        throw intake::Refusal(name, "this is too long for a mark scheme; give only the scheme");
    }
    Strings examples = take_examples(paragraphs);
    std::optional<MarkScheme> found = best_reading(paragraphs);
    if (found && found->line_count() > most_scheme_lines) {
        throw intake::Refusal(name, fmt::format("this has more than {} lines with marks; give only "
                                                "the scheme",
                                                most_scheme_lines));
    }
    if (found) {
        found->examples = std::move(examples);
        give_ids(*found);
    }
    return found;
}

/// Pasted text has no name to say that it is CSV.
bool starts_as_csv(const intake::Paragraphs& paragraphs) {
    static const RE2 header(text::with_word_lists(
        R"((?i)([^,;]{0,30}[,;])+"?{marks_column}[^,;]{0,12}([,;][^,;]{0,30})*|"?{marks_column}"?([,;]\S[^,;]{0,30})+)"));
    return !paragraphs.empty() && paragraphs.front().kind == intake::Paragraph::Kind::prose &&
           full_match(paragraphs.front().text, header);
}

}  // namespace
}  // namespace scheme

double MarkScheme::total() const {
    double sum = 0;
    for (const Section& section : sections) {
        for (const Line& line : section.lines) {
            sum += line.marks;
        }
    }
    return sum;
}

std::size_t MarkScheme::line_count() const {
    std::size_t count = 0;
    for (const Section& section : sections) {
        count += section.lines.size();
    }
    return count;
}

std::string MarkScheme::summary() const {
    return fmt::format("{}, on {} in {}", counted(total(), "mark"),
                       counted(static_cast<double>(line_count()), "line"),
                       counted(static_cast<double>(sections.size()), "section"));
}

std::string id_from(const std::string& title) {
    constexpr std::size_t most_words = 5;
    return scheme::id_for(title, most_words);
}

MarkScheme read_mark_scheme(const File& document) {
    intake::Paragraphs paragraphs = intake::read_paragraphs(document);
    if (scheme::starts_as_csv(paragraphs) && !detect_encoding(document.content).empty()) {
        paragraphs = intake::paragraphs_of_csv(document);
    }
    if (auto found = scheme::scheme_among(std::move(paragraphs), document.path)) {
        return std::move(*found);
    }
    throw intake::Refusal(
        document.path,
        "no marks were found, so this cannot be read as a mark scheme. Give a table with the "
        "columns \"Criterion\" and \"Marks\", or write the marks beside each task or under each "
        "list, as in \"3 marks\"");
}

}  // namespace grader::authoring
