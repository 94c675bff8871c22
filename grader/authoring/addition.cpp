#include "grader/authoring/addition.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/authoring/draft.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/check/setup.hpp"

namespace grader::authoring {
namespace {

const rubric::Criterion* criterion_called(const rubric::Rubric& rubric, const std::string& id) {
    const auto found = std::ranges::find_if(
        rubric.criteria, [&](const rubric::Criterion& one) { return one.about.id == id; });
    return found == rubric.criteria.end() ? nullptr : &*found;
}

yaml::Value section_called(const yaml::Value& root, const std::string& id) {
    Strings ids;
    for (const yaml::Value& section : root.at("sections").items()) {
        if (section.at("id").text() == id) {
            return section;
        }
        ids.push_back(section.at("id").text());
    }
    throw InputError(fmt::format("{}: there is no section `{}`; use one of: {}",
                                 root.document().file().string(), id, join(ids, ", ")));
}

/// Where a list of `- ` items ends, and the column of its dashes.
struct ListEnd {
    std::size_t line = 0;
    std::size_t indent = 0;
};

ListEnd end_of_list(const Strings& lines, const yaml::Value& list) {
    const auto first = static_cast<std::size_t>(list.position().line - 1);
    ListEnd end{first + 1, lines.at(first).find_first_not_of(' ')};
    if (!list.is_list() || !trim(lines[first]).starts_with('-') ||
        end.indent + 1 != static_cast<std::size_t>(list.position().column)) {
        throw InputError(list.document().place(list.position()) +
                         ": to add to these criteria, start each with `- ` on a line of its own");
    }
    for (std::size_t index = end.line; index < lines.size(); ++index) {
        const std::size_t indent = lines[index].find_first_not_of(" \t");
        if (indent == std::string::npos || (indent <= end.indent && lines[index][indent] == '#')) {
            continue;
        }
        if (indent < end.indent || (indent == end.indent && lines[index][indent] != '-')) {
            break;
        }
        end.line = index + 1;
    }
    return end;
}

void raise_total(Strings& lines, const yaml::Value& total, double marks) {
    std::string& line = lines.at(static_cast<std::size_t>(total.position().line - 1));
    const std::size_t at =
        line.find(total.text(), static_cast<std::size_t>(total.position().column - 1));
    if (at != std::string::npos) {
        line.replace(at, total.text().size(), format_number(total.number() + marks));
    }
}

/// With the line ends and the byte order mark that the file had.
std::string saved_like(const std::string& text, const std::string& original) {
    const std::string mark = "\xEF\xBB\xBF";
    return (original.starts_with(mark) ? mark : "") +
           (contains(original, "\r") ? replace_all(text, "\n", "\r\n") : text);
}

}  // namespace

Addition::Addition(const rubric::Rubric& rubric, const std::string& section,
                   Scheme::Criterion about)
    : file_(rubric.file),
      section_(section.empty() ? rubric.scheme.sections.back().id : section),
      about_(std::move(about)) {
    for (int number = 1; about_.id.empty(); ++number) {
        const std::string id = fmt::format("recorded-{}", number);
        about_.id = criterion_called(rubric, id) == nullptr ? id : "";
    }
    if (const rubric::Criterion* taken = criterion_called(rubric, about_.id)) {
        throw InputError(fmt::format("{}: the id `{}` is already used here; choose another",
                                     taken->place, about_.id));
    }
    load_instead(file_, text_with("review: To be recorded\n"));
}

check::Setup Addition::setup() const {
    yaml::Document document(file_);
    const yaml::Value root(document, &document.root(), "rubric");
    check::Setup setup;
    for (const yaml::Value& level : {root, section_called(root, section_)}) {
        yaml::Fields fields(level);
        setup = check::read_setup(fields, setup);
    }
    return setup;
}

std::string Addition::text_with(const std::string& check_keys) const {
    yaml::Document document(file_);
    const yaml::Value root(document, &document.root(), "rubric");
    Strings lines = lines_of(decode_text(read_file(file_)));
    const ListEnd end = end_of_list(lines, section_called(root, section_).at("criteria"));
    raise_total(lines, root.at("total"), about_.marks);
    const std::string keys = fmt::format(
        "title: {}\nmarks: {}\n{}{}", scalar(about_.title.empty() ? about_.id : about_.title),
        format_number(about_.marks), about_.hidden ? "hidden: true\n" : "", check_keys);
    const Strings added = lines_of(
        "\n" + indented("- id: " + scalar(about_.id) + "\n" + indented(keys, 2), end.indent));
    lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(end.line), added.begin(), added.end());
    return join(lines, "\n") + "\n";
}

void Addition::write(const std::string& check_keys, const Submission& program) const {
    const std::string text = text_with(check_keys);
    const auto changed = load_instead(file_, text);
    const check::Finding finding =
        try_criterion(*changed, *criterion_called(*changed, about_.id), program);
    if (!finding.is_yes()) {
        throw InputError(fmt::format(
            "{}: nothing was added, as a second run went differently. {}\nTake out what varies "
            "from run to run, and paste the rest into a criterion:\n{}",
            file_.string(), finding.evidence.message, check_keys));
    }
    const fs::path target = fs::canonical(file_);
    const fs::perms permissions = fs::status(target).permissions();
    write_file(target, saved_like(text, read_file(target)));
    fs::permissions(target, permissions);
}

}  // namespace grader::authoring
