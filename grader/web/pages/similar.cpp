#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/report/pages/listing.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"

namespace grader::web {
namespace {

constexpr std::size_t most_pairs_shown = 200;

Fields::List pair_rows(Classroom& room, const std::vector<similarity::Pair>& pairs) {
    std::map<std::string, std::string> names;
    const auto students = room.students();
    for (const store::StudentSummary& student : *students) {
        names[student.shown_id] = student.shown_name;
    }
    const auto name_of = [&](const std::string& id) { return names.contains(id) ? names[id] : id; };
    Fields::List rows;
    for (std::size_t index = 0; index < std::min(pairs.size(), most_pairs_shown); ++index) {
        const similarity::Pair& pair = pairs[index];
        rows.emplace_back()
            .text("a", name_of(pair.a))
            .text("b", name_of(pair.b))
            .number("percent", std::round(pair.score * 100))
            .text("link", room.url(fmt::format("similar/pair?a={}&b={}", url_encoded(pair.a),
                                               url_encoded(pair.b))));
    }
    return rows;
}

Strings file_names(const std::vector<fs::path>& paths) {
    Strings names;
    for (const fs::path& path : paths) {
        names.push_back(path.filename());
    }
    return names;
}

/// One answer, with each matching line labelled by the number of its match.
std::string draw_side(const similarity::Answer& answer,
                      const std::vector<similarity::Match>& matches,
                      similarity::Lines similarity::Match::*side, const std::string& prefix) {
    std::string html;
    for (const File& file : answer.files) {
        report::ListingStyle style{.language = answer.language,
                                   .anchor = prefix + fingerprint(file.path).substr(0, 6)};
        for (std::size_t index = 0; index < matches.size(); ++index) {
            const similarity::Lines& lines = matches[index].*side;
            for (int line = lines.first; lines.file == file.path && line <= lines.last; ++line) {
                style.flagged.emplace(line, std::to_string(index + 1));
            }
        }
        html += report::draw_listing(file, style);
    }
    return html;
}

}  // namespace

Response similar_page(const Visit& visit) {
    const auto room = visit.room();
    const auto comparison = room->comparison();
    const similarity::Options options = room->comparison_basis().options;
    Fields::List others;
    for (const std::string& name : visit.desk.classes.names()) {
        if (name != room->name()) {
            others.emplace_back()
                .text("name", name)
                .flag("ticked",
                      std::ranges::count(options.earlier, visit.desk.classes.folder_of(name)) > 0);
        }
    }
    const auto found = static_cast<double>(comparison->pairs().size());
    return framed(
        {"Similarity", "similar",
         Fields()
             .list("pairs", pair_rows(*room, comparison->pairs()))
             .text("found", counted(found, "pair"))
             .text("cut", found > most_pairs_shown ? std::to_string(most_pairs_shown) : "")
             .text("compared", counted(static_cast<double>(comparison->compared()), "answer"))
             .text("left_out", in_words(comparison->left_out()))
             .number("least", std::round(options.min_score * 100))
             .text("starter", in_words(file_names(options.starter)))
             .text("earlier", in_words(file_names(options.earlier)))
             .list("others", std::move(others)),
         Tab::similar},
        room.get());
}

Response compare_again(const Visit& visit) {
    const Request& request = visit.request;
    const double least = parse_number(request.field("least")).value_or(-1);
    if (least < 0 || least > 100) {
        throw InputError("give the lowest likeness as a number from 0 to 100");
    }
    similarity::Options options{.starter = request.uploads->files("starter"),
                                .earlier = request.uploads->files("earlier"),
                                .min_score = least / 100};
    for (const std::string& name : request.all("class")) {
        options.earlier.push_back(visit.desk.classes.open(name)->record().folder());
    }
    visit.room()->compare_with({options, request.uploads});
    return reply({{"message", "Compared again."}});
}

Response pair_page(const Visit& visit) {
    const auto room = visit.room();
    const similarity::SideBySide pair =
        room->comparison()->side_by_side(visit.request.field("a"), visit.request.field("b"));
    const auto students = room->students();
    const auto name_of = [&](const similarity::Answer& answer) {
        const bool own =
            std::ranges::count(*students, answer.id, &store::StudentSummary::shown_id) > 0;
        return own && !answer.name.empty() ? answer.name : answer.id;
    };
    Fields::List matches;
    for (std::size_t number = 1; number <= pair.matches.size(); ++number) {
        matches.emplace_back().text("number", std::to_string(number));
    }
    return framed({"Side by side", "pair",
                   Fields()
                       .text("a", name_of(pair.a))
                       .text("b", name_of(pair.b))
                       .number("percent", std::round(pair.score * 100))
                       .list("matches", std::move(matches))
                       .text("left", draw_side(pair.a, pair.matches, &similarity::Match::a, "a"))
                       .text("right", draw_side(pair.b, pair.matches, &similarity::Match::b, "b")),
                   Tab::similar},
                  room.get());
}

}  // namespace grader::web
