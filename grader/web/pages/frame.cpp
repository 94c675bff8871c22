#include "grader/web/pages/frame.hpp"

#include "grader/base/hash.hpp"
#include "grader/report/pages/class_facts.hpp"
#include "grader/report/pages/evidence.hpp"

namespace grader::web {
namespace {

Fields::List tabs_of(Classroom& room, Tab current) {
    const double pending = report::pending_marks(*room.students());
    Fields::List tabs;
    const auto add = [&](Tab tab, std::string_view label, const std::string& page) {
        tabs.emplace_back()
            .text("label", label)
            .text("link", room.url(page))
            .text("count", tab == Tab::review && pending > 0 ? format_number(pending) : "")
            .flag("current", tab == current);
    };
    add(Tab::overview, "Class", "");
    add(Tab::review, "Review", "review");
    add(Tab::similar, "Similarity", "similar");
    add(Tab::history, "History", "history");
    add(Tab::finish, "Finish", "finish");
    return tabs;
}

}  // namespace

std::string draw(const std::string& name, const Fields& fields) {
    return report::render("web/assets/" + name + ".html", fields);
}

Response framed(Page page, Classroom* room) {
    Fields frame;
    if (room != nullptr) {
        page.fields.text("base", room->url()).text("class_name", room->name());
        frame.text("class_name", room->name())
            .text("base", room->url())
            .text("scope", fingerprint(room->record().folder().string()))
            .list("tabs", tabs_of(*room, page.tab))
            .text("drawing_failure", room->drawing_failure());
    }
    frame.text("title", page.title)
        .number("upload_limit", upload_limit)
        .text("body", draw(page.name, page.fields));
    return {.body = draw("frame", frame)};
}

Fields::List prose_items(const Strings& texts) {
    Fields::List items;
    for (const std::string& text : texts) {
        items.emplace_back().text("text", report::draw_prose(text));
    }
    return items;
}

std::string draw_apology(const std::string& message, bool has_key) {
    const Fields fields = Fields().text("message", report::draw_prose(message));
    return has_key ? framed({"That did not work", "apology", fields}).body
                   : draw("refusal", fields);
}

}  // namespace grader::web
