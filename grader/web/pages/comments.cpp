#include "grader/web/pages/comments.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <vector>

#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"

namespace grader::web {
namespace {

constexpr std::size_t most_comments_offered = 200;

Fields::List banked(const Classroom& room) {
    Fields::List comments;
    for (const store::BankedComment& comment : room.record().comment_bank()) {
        if (comments.size() < most_comments_offered) {
            comments.emplace_back().text("text", comment.text);
        }
    }
    return comments;
}

using StoreComment = std::function<std::string(store::Record&, const std::string& text,
                                               const std::optional<std::string>& seen)>;

/// Saves the field. If another tab has changed the comment meanwhile, the reply has both edits.
Response save_comment(const Visit& visit, const std::string& field, const StoreComment& save) {
    const Request& request = visit.request;
    const std::string id = visit.student().id;
    const std::string typed(trim(request.field(field)));
    std::optional<std::string> seen;
    if (request.fields.contains("was_" + field)) {
        seen = trim(request.field("was_" + field));
    }
    std::string stored;
    visit.room()->change([&](store::Record& record) {
        stored = save(record, typed, seen);
        return Strings{id};
    });
    if (stored == typed) {
        return reply(
            {{"message", typed.empty() ? "Your comment is removed." : "Your comment is saved."}});
    }
    return reply({{"message", "This comment was also changed in another tab. Both are kept."},
                  {"merged", stored}});
}

}  // namespace

std::string draw_suggestions(const Classroom& room) {
    return draw("suggestions", Fields().list("comments", banked(room)));
}

std::string draw_bank(const Classroom& room, const Classes& classes) {
    Fields::List others;
    for (const std::string& name : classes.names()) {
        if (name != room.name()) {
            others.emplace_back().text("name", name);
        }
    }
    return draw("bank", Fields()
                            .text("base", room.url())
                            .list("comments", banked(room))
                            .list("others", std::move(others)));
}

Response comment_on_student(const Visit& visit) {
    const std::string id = visit.student().id;
    return save_comment(visit, "comment",
                        [&](store::Record& record, const auto& text, const auto& seen) {
                            return record.set_comment(id, text, seen);
                        });
}

Response comment_on_line(const Visit& visit) {
    const std::string id = visit.student().id;
    const auto line = static_cast<int>(std::min<std::int64_t>(
        whole_number(visit.request.field("line")).value_or(0), std::numeric_limits<int>::max()));
    return save_comment(
        visit, "text", [&](store::Record& record, const auto& text, const auto& seen) {
            return record.set_line_comment(id, visit.request.field("path"), line, text, seen);
        });
}

Response change_bank(const Visit& visit) {
    const Request& request = visit.request;
    std::vector<store::BankedComment> added;
    if (const std::string other = request.field("class"); !other.empty()) {
        added = visit.desk.classes.open(other)->record().comment_bank();
    } else if (const std::string text(trim(request.field("add"))); !text.empty()) {
        added.push_back({text, request.field("criterion")});
    }
    visit.room()->change([&](store::Record& record) {
        for (const store::BankedComment& comment : added) {
            record.bank_comment(comment.text, comment.criterion);
        }
        for (const std::string& text : request.all("remove")) {
            record.unbank_comment(text);
        }
        return Strings();
    });
    return reply(
        {{"message", request.fields.contains("remove")
                         ? "Taken out of the bank. Students who have it keep it."
                         : "Added " + counted(static_cast<double>(added.size()), "comment") +
                               " to the bank."}});
}

}  // namespace grader::web
