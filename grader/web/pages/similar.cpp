#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/report/pages/listing.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"

namespace grader::web {
namespace {

constexpr std::size_t most_pairs_shown = 200;

Fields::List pair_rows(const Classroom& room, const ClassComparison& comparison) {
    const std::vector<similarity::Pair>& pairs = comparison.scores().pairs();
    Fields::List rows;
    for (std::size_t index = 0; index < std::min(pairs.size(), most_pairs_shown); ++index) {
        const similarity::Pair& pair = pairs[index];
        rows.emplace_back()
            .text("a", comparison.name_of(pair.a))
            .text("b", comparison.name_of(pair.b))
            .number("percent", std::round(pair.score * 100))
            .text("link", room.url(fmt::format("similar/pair?a={}&b={}", url_encoded(pair.a),
                                               url_encoded(comparison.key_of(pair.b)))));
    }
    return rows;
}

Fields::List kept_files(const store::Record& record, const Strings& paths) {
    Fields::List files;
    for (const std::string& path : paths) {
        files.emplace_back()
            .text("key", fingerprint(path))
            .text("name", record.shown_text(fs::path(path).filename()));
    }
    return files;
}

/// A class that has since been deleted is passed over.
std::shared_ptr<const ClassComparison> compare(const Visit& visit,
                                               const ComparisonSettings& settings) {
    const auto room = visit.room();
    similarity::Options options{.min_score = settings.min_score};
    for (const std::string& file : settings.starter) {
        options.starter.push_back(room->record().folder() / file);
    }
    for (const std::string& file : settings.earlier) {
        options.earlier.push_back(room->record().folder() / file);
    }
    for (const std::string& name : visit.desk.classes.names()) {
        if (is_among(name, settings.classes)) {
            options.earlier.push_back(visit.desk.classes.folder_of(name));
        }
    }
    if (room->record().rules().anonymous) {
        room->hide_names(room->comparison(options)->earlier_names());
    }
    return room->comparison(options);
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
    const ComparisonSettings settings = read_comparison_settings(room->record().folder());
    const auto comparison = compare(visit, settings);
    const similarity::Comparison& scores = comparison->scores();
    Strings gone = settings.classes;
    Fields::List others;
    for (const std::string& name : visit.desk.classes.names()) {
        if (name != room->name()) {
            others.emplace_back().text("name", name).flag("ticked", std::erase(gone, name) > 0);
        }
    }
    Strings left_out;
    for (const std::string& id : scores.left_out()) {
        left_out.push_back(comparison->name_of(id));
    }
    const auto found = static_cast<double>(scores.pairs().size());
    return framed(
        {"Similarity", "similar",
         Fields()
             .list("pairs", pair_rows(*room, *comparison))
             .text("found", counted(found, "pair"))
             .text("cut", found > most_pairs_shown ? std::to_string(most_pairs_shown) : "")
             .text("compared", counted(static_cast<double>(scores.compared()), "answer"))
             .text("left_out", in_words(left_out))
             .text("gone", in_words(gone))
             .number("least", std::round(settings.min_score * 100))
             .list("starter", kept_files(room->record(), settings.starter))
             .list("earlier", kept_files(room->record(), settings.earlier))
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
    const fs::path folder = visit.room()->record().folder();
    const ComparisonSettings before = read_comparison_settings(folder);
    const auto changed = [&](Strings files, const std::string& field) {
        std::erase_if(files, [&](const std::string& file) {
            return is_among(fingerprint(file), request.all("remove"));
        });
        for (const fs::path& file : request.uploads->files(field)) {
            const std::string kept = keep_for_comparison(folder, file);
            std::erase(files, kept);
            files.push_back(kept);
        }
        return files;
    };
    const ComparisonSettings settings{least / 100, changed(before.starter, "starter"),
                                      changed(before.earlier, "earlier"), request.all("class")};
    try {
        compare(visit, settings);
    } catch (const InputError& error) {
        write_comparison_settings(folder, before);
        std::string message = error.what();
        for (const Strings& files : {settings.starter, settings.earlier}) {
            for (const std::string& file : files) {
                message = replace_all(message, (folder / file).parent_path().string() + "/", "");
            }
        }
        throw InputError(message);
    }
    write_comparison_settings(folder, settings);
    return reply({{"message", "Compared again."}});
}

Response pair_page(const Visit& visit) {
    const auto room = visit.room();
    const similarity::SideBySide pair =
        compare(visit, read_comparison_settings(room->record().folder()))
            ->side_by_side(visit.request.field("a"), visit.request.field("b"));
    Fields::List matches;
    for (std::size_t number = 1; number <= pair.matches.size(); ++number) {
        matches.emplace_back().text("number", std::to_string(number));
    }
    return framed({"Side by side", "pair",
                   Fields()
                       .text("a", pair.a.name)
                       .text("b", pair.b.name)
                       .number("percent", std::round(pair.score * 100))
                       .list("matches", std::move(matches))
                       .text("left", draw_side(pair.a, pair.matches, &similarity::Match::a, "a"))
                       .text("right", draw_side(pair.b, pair.matches, &similarity::Match::b, "b")),
                   Tab::similar},
                  room.get());
}

}  // namespace grader::web
