#include "grader/web/pages/doubts.hpp"

#include <algorithm>

#include "grader/web/pages/frame.hpp"

namespace grader::web {
namespace {

constexpr std::size_t most_names_in_a_doubt = 10;

struct Cure {
    std::string words;
    std::string page;  ///< Under the class's address; empty if the students' own pages hold it.
};

Cure cure_for(store::Doubt::Kind kind) {
    using enum store::Doubt::Kind;
    switch (kind) {
    case unfinished:
        return {"Add the same work again to carry on", "mark"};
    case share:
        return {"Join the shares before you return any marks"};
    case unclaimed:
        return {"Say whose it is", "unclaimed"};
    case not_marked:
    case outdated:
        return {"Mark again", "mark"};
    case pending:
    case returned:
        return {"Review them", "review"};
    case stale:
        return {"Your marks still count; check them on their pages"};
    case lapsed:
        return {"Their pages show what you had decided"};
    case several_programs:
        return {"Their pages let you choose"};
    case unknown_times:
    case older_times:
        return {"Add the newest worksheet, or a list of times", "mark"};
    case no_deadline:
        return {"Set a deadline", "mark"};
    case unknown_students:
        break;
    }
    return {"Check the spelling, and add the list again", "mark"};
}

}  // namespace

std::string draw_doubts(const Classroom& room, const std::vector<store::Doubt>& doubts,
                        const std::string& heading) {
    Fields::List items;
    for (const store::Doubt& doubt : doubts) {
        const std::size_t shown = std::min(doubt.about.size(), most_names_in_a_doubt);
        Fields::List names;
        for (std::size_t at = 0; at < shown; ++at) {
            names.emplace_back()
                .text("name", doubt.about[at])
                .text("stem", at < doubt.file_stems.size() ? doubt.file_stems[at] : "")
                .flag("first", at == 0);
        }
        const Cure cure = cure_for(doubt.kind);
        items.emplace_back()
            .text("text", doubt.text)
            .list("names", std::move(names))
            .text("more",
                  shown < doubt.about.size() ? std::to_string(doubt.about.size() - shown) : "")
            .text("cure", cure.words)
            .text("page", cure.page);
    }
    return items.empty() ? ""
                         : draw("doubts", Fields()
                                              .text("base", room.url())
                                              .text("heading", heading)
                                              .list("doubts", std::move(items)));
}

}  // namespace grader::web
