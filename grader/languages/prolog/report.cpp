#include <fmt/core.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/prolog/harness.hpp"

namespace grader::languages {
namespace {

/// One line from `grader_channel:report/1`: a kind, and then fields with tabs between them.
class Record {
public:
    explicit Record(std::string_view line) {
        for (std::string field : split(line, '\t')) {
            for (std::size_t at = field.find('\\'); at < field.size() - 1;
                 at = field.find('\\', at + 1)) {
                const char escaped = field.erase(at, 1)[at];
                field[at] = escaped == 'n' ? '\n' : (escaped == 't' ? '\t' : escaped);
            }
            fields_.push_back(valid_utf8(field));
        }
    }

    bool is(std::string_view kind) const { return text(0) == kind; }
    std::string text(std::size_t at) const { return at < fields_.size() ? fields_[at] : ""; }
    Strings from(std::size_t at) const {
        return {fields_.begin() + static_cast<long>(std::min(at, fields_.size())), fields_.end()};
    }
    int number(std::size_t at) const {
        return static_cast<int>(std::clamp(parse_number(text(at)).value_or(0), 0.0, 1e9));
    }
    std::string error(std::size_t at) const {
        static const Advice advice("prolog/assets/advice.txt");
        return text(at).empty() ? ""
                                : std::string(trim(fmt::format("{}. {}", shorten(text(at), 200),
                                                               advice.on(text(at)).value_or(""))));
    }
    Place place(std::size_t at) const { return {text(at), number(at + 1), error(at + 2)}; }

    /// `names` follow the enum's order, and the last stands for any other word too.
    template <typename Enum>
    Enum choice(std::size_t at, const Strings& names) const {
        return static_cast<Enum>(std::find(names.begin(), names.end() - 1, text(at)) -
                                 names.begin());
    }

private:
    Strings fields_;
};

void read_into_run(const Record& record, GoalRun& run) {
    if (record.is("ending")) {
        run.ending = record.choice<GoalRun::Ending>(
            1, {"ended", "limit", "error", "undefined_predicate", "halted"});
        run.error = record.error(2);
    } else if (record.is("counts")) {
        run.answers = record.number(1);
        run.expansions = record.number(2);
        run.variables = record.number(3);
    } else if (record.is("printed")) {
        run.printed = record.text(1);
    } else if (record.is("path") && !record.from(2).empty()) {
        run.paths.emplace(
            record.choice<GoalRun::Source>(1, {"answer", "printed", "trail", "unread"}),
            record.from(2));
    } else if (record.is("step")) {
        run.printed_states.push_back(record.text(1));
    }
}

void read_into_moves(const Record& record, const SpaceTerms& terms, Transitions& moves) {
    const auto state = [&](std::size_t at) {
        State read = terms.state_from(record.text(at));
        read.resize(terms.parts.size(), no_value);
        return read;
    };
    if (record.is("relation")) {
        moves.relations.push_back(record.text(1) + "/" + record.text(2));
    } else if (record.is("accepts")) {
        moves.accepted.insert(state(1));
    } else if (record.is("offers")) {
        moves.offered.emplace(state(1), state(2));
    } else if (record.is("takes") || record.is("refuses")) {
        (record.is("takes") ? moves.taken : moves.refused).emplace(state(1), state(2));
    }
}

void read_into_search(const Record& record, const Queries::Survey& survey, FoundSearch& search) {
    if (record.is("core") || record.is("top")) {
        (record.is("core") ? search.cores : search.tops).push_back(record.place(1));
    } else if (record.is("broken")) {
        search.broken.push_back(record.place(1));
        search.core_is_broken |= record.text(4) == "core";
    } else if (record.is("example") && record.number(1) < std::ssize(survey.examples)) {
        search.examples.push_back(static_cast<std::size_t>(record.number(1)));
    } else if (record.is("run")) {
        search.runs.push_back({record.choice<GoalRun::Origin>(1, {"example", "directive", "outer",
                                                                  "inner", "guessed", "probe"}),
                               record.text(2), record.text(3) == "yes"});
    } else if (record.is("tree") || record.is("order")) {
        (record.is("tree") ? search.tree : search.order) = record.from(1);
    } else if (record.is("cycles")) {
        search.cycles = record.choice<FoundSearch::Cycles>(1, {"ends", "loops", "bounded"});
    } else if (!search.runs.empty()) {
        read_into_run(record, search.runs.back());
    }
    read_into_moves(record, survey.terms, search.moves);
    search.calls_undefined |= record.is("undefined");
    search.moves_print |= record.is("chatter");
    search.holds_route |= record.is("route");
    search.compares |= record.is("compares");
}

}  // namespace

QueryReport PrologQueries::read_report(std::string_view channel, const Request& request) const {
    QueryReport report;
    // A run that was stopped may have left half a record.
    for (const std::string& line : lines_of(channel.substr(0, channel.rfind('\n') + 1))) {
        const Record record(line);
        report.finished = record.is("done");
        report.has_recursion |= record.is("recursion");
        report.has_unexplained_recursion |= record.is("unexplained");
        report.query_is_readable &= !record.is("unreadable");
        if (record.is("loaded") || record.is("answer")) {
            (record.is("loaded") ? report.loaded : report.answers).push_back(record.text(1));
        } else if (record.is("faulty")) {
            report.faulty.push_back(record.place(1));
        } else if (record.is("hidden")) {
            report.titles.push_back(record.place(1));
        } else if (record.is("spelling")) {
            report.spellings.push_back(split(lower(join(record.from(1), "\n")), '\n'));
        } else if (record.is("predicate")) {
            report.predicates.push_back({record.text(1),
                                         {record.text(2), record.number(3)},
                                         record.number(4),
                                         record.number(5),
                                         record.text(6) == "yes",
                                         record.from(7)});
        } else if (record.is("fact")) {
            report.facts.emplace(
                record.choice<Datum>(1, {"start", "data", "perhaps_start", "perhaps_data"}),
                record.place(2));
        } else if (const auto* survey = std::get_if<Survey>(&request); survey == nullptr) {
            read_into_run(record, report.query);
        } else if (record.is("attempt")) {
            report.searches.push_back({record.text(1)});
        } else if (!report.searches.empty()) {
            read_into_search(record, *survey, report.searches.back());
        }
    }
    if (!report.finished && !report.searches.empty()) {
        report.searches.pop_back();
    }
    return report;
}

}  // namespace grader::languages
