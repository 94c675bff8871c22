
#include <set>

#include "grader/base/encoding.hpp"
#include "grader/base/pattern.hpp"
#include "grader/intake/layouts/layout.hpp"

namespace grader::intake {
namespace {

/// Moodle wraps what was typed in its plain editor as a page, and escapes none of it. What the
/// other editors write starts with a tag, or has no `<` that is not one.
std::optional<std::string> unescaped_text(const Item& page) {
    static const RE2 body(R"((?is)<body>(.*)</body>)");
    static const std::string tag =
        R"((?i)</?(p|div|pre|br|span|code|h\d|ol|ul|li|table|blockquote|strong|em|b|i|a|font|img))"
        R"((\s+[\w-]+=[^<>]*)?\s*/?>)";
    static const RE2 opening(R"(^\s*)" + tag);
    static const RE2 markup(tag + "|&(lt|gt|amp|nbsp|quot);");
    std::string text;
    if (page.kind != Item::Kind::file || !partial_match(decode_text(page.read()), body, &text) ||
        partial_match(text, opening)) {
        return std::nullopt;
    }
    std::string rest = text;
    const bool escaped = RE2::GlobalReplace(&rest, markup, "") > 0 && !contains(rest, "<");
    return escaped ? std::nullopt : std::optional(text);
}

/// Under blind marking everyone is "Participant", in the site's language.
void number_the_nameless(std::vector<HandIn>& hand_ins) {
    std::set<std::string> names;
    std::set<std::string> ids;
    for (const HandIn& hand_in : hand_ins) {
        if (!hand_in.plain) {
            names.insert(hand_in.person.name);
            ids.insert(hand_in.person.id);
        }
    }
    const bool blind = names.size() == 1 && ids.size() > 1 && !contains(*names.begin(), " ");
    for (HandIn& hand_in : hand_ins) {
        if (Person& person = hand_in.person;
            !hand_in.plain && person.id != person.name && (blind || person.name == "Participant")) {
            person.name += " " + person.id;
        }
    }
}

}  // namespace

std::optional<Sorting> sort_moodle(const TopEntries& entries) {
    // Only the default group, of those who are in no other, has no number.
    static const RE2 scheme(R"((?s)(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?)");
    Sorting sorting{.layout = "Moodle"};
    bool found = false;
    for (const TopEntry& entry : entries) {
        HandIn hand_in{.sources = {entry.name}};
        std::string plugin;
        std::string file;
        if (!full_match(entry.name, scheme, &hand_in.person.name, &hand_in.person.id, &plugin,
                        &file)) {
            sorting.add_plain(entry);
            continue;
        }
        found = true;
        if (hand_in.person.id.empty()) {
            hand_in.person.id = hand_in.person.name.empty() ? entry.name : hand_in.person.name;
        }
        // A flat download with folders of the student's own joins the first of them to the name.
        const std::string folder =
            entry.folder && !file.empty() && file[0] != '.' ? file + "/" : "";
        for (Item item : entry.items_as(file)) {
            if (plugin == "onlinetext" && item.path.ends_with(".html")) {
                const auto text = unescaped_text(item);
                text ? add_online_text(hand_in, *text) : add_online_html(hand_in, item);
            } else {
                item.path = folder + item.path;
                hand_in.items.push_back(std::move(item));
            }
        }
        sorting.hand_ins.push_back(std::move(hand_in));
    }
    number_the_nameless(sorting.hand_ins);
    return found ? std::optional(std::move(sorting)) : std::nullopt;
}

}  // namespace grader::intake
