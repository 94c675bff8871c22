#include <algorithm>

#include "grader/authoring/learning/lessons.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/web/library/routes.hpp"

namespace grader::web {
namespace {

constexpr std::size_t most_words_listed = 50;

Strings input_names(const Classroom& room) {
    Strings names;
    try {
        const authoring::EditedYaml rubric(decode_text(read_file(room.record().rubric_path())));
        if (const yaml::Node* inputs = rubric.find({"inputs"})) {
            std::ranges::transform(inputs->keys, std::back_inserter(names), &yaml::Node::text);
        }
    } catch (const InputError&) {
        return {};  // Keeping the words then says what is wrong.
    }
    return names;
}

Fields unknown_row(const Classroom& room, const Unknown& unknown, std::size_t place) {
    using enum Unknown::Kind;
    Fields::List inputs;
    for (const std::string& name : unknown.kind == prompt ? input_names(room) : Strings()) {
        inputs.emplace_back()
            .text("name", name)
            .text("words", replace_all(name, "_", " "))
            .flag("selected", name == unknown.meant);
    }
    const bool is_name = unknown.kind == type || unknown.kind == member;
    Fields fields;
    fields.text("place", std::to_string(place))
        .number("kind", static_cast<int>(unknown.kind))
        .text("words", authoring::words_to_keep(unknown))
        .text("meant", unknown.meant)
        .text("meant_in_words", is_name ? unknown.meant : replace_all(unknown.meant, "_", " "))
        .flag("is_message", unknown.kind == wording || unknown.kind == fact)
        .flag("is_label", unknown.kind == label)
        .flag("is_name", is_name)
        .flag("is_prompt", unknown.kind == prompt)
        .list("inputs", std::move(inputs));
    return fields;
}

}  // namespace

std::string draw_unknowns(const Classroom& room, const std::vector<Unknown>& unknowns) {
    Fields::List rows;
    for (const Unknown& unknown : unknowns) {
        rows.push_back(unknown_row(room, unknown, rows.size()));
    }
    return rows.empty() ? ""
                        : draw("unknowns", Fields().text("base", room.url()).list("rows", rows));
}

std::string draw_misgivings(Classes& classes, Classroom& room) {
    const auto found = room.rubric_doubts();
    Fields::List doubts;
    for (const store::RubricDoubt& doubt : found->doubts) {
        doubts.emplace_back()
            .text("text", replace_all(doubt.text, "`", ""))
            .text("criterion", doubt.criterion)
            .text("stem", doubt.file_stem)
            .flag("of_words", doubt.kind == store::RubricDoubt::Kind::shared_words);
    }
    Fields fields;
    const std::optional<Shelf> shelf = shelf_of(classes, room.record().scheme().id);
    if (shelf && shelf->number_for(room.record()).value_or(SIZE_MAX) < shelf->versions.size()) {
        fields.text("newer", shelf->url() + "?class=" + url_encoded(room.name()));
    }
    return draw("misgivings", fields.text("base", room.url())
                                  .text("class_name", room.name())
                                  .list("doubts", std::move(doubts)));
}

Response words_page(const Visit& visit) {
    const auto room = visit.room();
    const auto found = room->rubric_doubts();
    Fields::List rows;
    for (const store::SharedWords& shared : found->words) {
        if (rows.size() == most_words_listed) {
            break;
        }
        rows.emplace_back()
            .text("quoted", shared.unknown.words)
            .text("students", counted(static_cast<double>(shared.students), "answer"))
            .text("marks", counted(shared.marks, "mark"))
            .text("criterion", url_encoded(shared.criterion))
            .text("stem", shared.file_stem)
            .text("fields", draw_unknowns(*room, {shared.unknown}));
    }
    return framed(
        {"Unknown words", "words",
         Fields().flag("more", found->words.size() > rows.size()).list("rows", rows), Tab::review},
        room.get());
}

}  // namespace grader::web
