
#include <algorithm>
#include <map>
#include <set>

#include "grader/base/encoding.hpp"
#include "grader/base/pattern.hpp"
#include "grader/intake/layouts/layout.hpp"

namespace grader::intake {
namespace {

struct CanvasUpload {
    const TopEntry* entry = nullptr;
    Person person;
    std::int64_t file_id = 0;  ///< Rises with time; 0 for a text or a link.
    std::string file;
    std::string question;  ///< In a quiz.
};

/// A quiz runs the name and the user's id together: `lee_ann48213_question_55_9917345_main.txt`.
std::optional<CanvasUpload> quiz_upload(const TopEntry& entry) {
    static const RE2 scheme(R"((?s)([-\w]*?)([1-9]\d*)_question_(\d+)_([1-9]\d{0,17})_(.+))");
    CanvasUpload upload{&entry};
    Person& person = upload.person;
    if (!full_match(entry.name, scheme, &person.name, &person.id, &upload.question, &upload.file_id,
                    &upload.file)) {
        return std::nullopt;
    }
    person.name = trim(replace_all(person.name, "_", " "));
    return upload;
}

std::optional<CanvasUpload> assignment_upload(const TopEntry& entry) {
    static const std::string ending =
        R"((LATE_|late_)?(?:anon_(\w{5})|([1-9]\d*))_(?:([1-9]\d{0,17})_(.+)|((?:text|link)\.html)))";
    static const RE2 anonymous("(?s)()" + ending);
    static const RE2 named(R"((?s)([^ .]*?)_)" + ending);
    // "Group_2" keeps its underscore, so its number stands where a user's id would.
    static const RE2 numbered_group(R"((?s)([^ .\d]+_\d\d?)_)" + ending);
    for (const RE2* scheme : {&anonymous, &numbered_group, &named}) {
        CanvasUpload upload{&entry};
        std::string late;
        std::string anonymous_id;
        std::string file_id;
        std::string page;
        Person& person = upload.person;
        if (!full_match(entry.name, *scheme, &person.name, &late, &anonymous_id, &person.id,
                        &file_id, &upload.file, &page)) {
            continue;
        }
        upload.file_id = file_id.empty() ? 0 : std::stoll(file_id);
        const bool ends_in_number = scheme == &numbered_group || parse_number(person.name);
        const bool real_file_id = upload.file_id == 0 || upload.file_id >= 1'000;
        if ((scheme == &anonymous && anonymous_id.empty()) || (ends_in_number && !real_file_id) ||
            (scheme == &numbered_group && page.empty() && file_id.size() < person.id.size())) {
            continue;
        }
        person.id += anonymous_id;
        person.late = !late.empty();
        upload.file += page;
        return upload;
    }
    return std::nullopt;
}

std::optional<CanvasUpload> canvas_upload(const TopEntry& entry) {
    if (entry.folder) {
        return std::nullopt;
    }
    std::optional<CanvasUpload> upload = quiz_upload(entry);
    upload = upload ? upload : assignment_upload(entry);
    if (upload && upload->person.name.empty()) {
        upload->person.name = upload->person.id;
    }
    return upload;
}

/// Names such as `lab_3_1_ann.py` fit the scheme by chance, and would join a class into one
/// student.
bool is_canvas(const std::vector<CanvasUpload>& uploads, std::size_t entries) {
    std::set<std::string> names;
    std::map<std::string, std::string> name_of_user;
    std::set<std::int64_t> file_ids;
    bool real_ids = true;
    for (const CanvasUpload& upload : uploads) {
        const Person& person = upload.person;
        const bool short_id = upload.file_id > 0 && upload.file_id < 1'000;
        const bool repeated = upload.file_id > 0 && !file_ids.insert(upload.file_id).second;
        if (name_of_user.emplace(person.id, person.name).first->second != person.name ||
            (short_id && repeated)) {
            return false;
        }
        names.insert(person.name);
        real_ids = real_ids && !short_id && !repeated;
    }
    return uploads.size() * 2 >= entries && !uploads.empty() && (names.size() > 1 || real_ids);
}

/// Canvas puts the assignment's title and the student's name in a heading above the text.
Item without_canvas_heading(const Item& page) {
    static const RE2 heading(R"((?s)<h1>.*?</h1>(\s*<div[^>]*>\n  )?)");
    if (page.kind != Item::Kind::file) {
        return page;
    }
    std::string html = decode_text(page.read());
    RE2::Replace(&html, heading, "");
    return item_in_memory(page.path, html);
}

HandIn canvas_hand_in(const CanvasUpload& upload, bool several_questions) {
    static const RE2 numbered(
        R"((?s)(.+?)-(?:\d{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.[^.]+))");
    HandIn hand_in{.person = upload.person, .sources = {upload.entry->name}};
    Item item = upload.entry->items_as(upload.file).front();
    std::string stem;
    std::string extension;
    if (upload.file_id == 0 && upload.file == "text.html") {
        add_online_html(hand_in, without_canvas_heading(item));
        return hand_in;
    }
    if (several_questions) {
        item.path = "question " + upload.question + "/" + item.path;
    }
    if (full_match(item.path, numbered, &stem, &extension)) {
        item.unnumbered_path = stem + extension;
    }
    hand_in.items = {item};
    return hand_in;
}

}  // namespace

std::optional<Sorting> sort_canvas(const TopEntries& entries) {
    Sorting sorting{.layout = "Canvas"};
    std::vector<CanvasUpload> uploads;
    for (const TopEntry& entry : entries) {
        if (std::optional<CanvasUpload> upload = canvas_upload(entry)) {
            uploads.push_back(std::move(*upload));
        } else {
            sorting.add_plain(entry);
        }
    }
    if (!is_canvas(uploads, entries.size())) {
        return std::nullopt;
    }
    std::ranges::stable_sort(uploads, {}, &CanvasUpload::file_id);
    const bool several_questions = std::ranges::any_of(uploads, [&](const CanvasUpload& upload) {
        return upload.question != uploads.front().question;
    });
    for (const CanvasUpload& upload : uploads) {
        sorting.hand_ins.push_back(canvas_hand_in(upload, several_questions));
    }
    return sorting;
}

}  // namespace grader::intake
