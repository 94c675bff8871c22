#include "grader/report/pages/fields.hpp"

#include <kainjow/mustache.hpp>
#include <map>

#include "grader/base/assets.hpp"
#include "grader/base/error.hpp"
#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"

namespace grader::report {
namespace {

namespace mustache = kainjow::mustache;

mustache::data to_data(const Fields& fields) {
    mustache::data object;
    for (const auto& [name, value] : fields.values()) {
        if (const auto* text = std::get_if<std::string>(&value)) {
            object.set(name, text->empty() ? mustache::data(false) : mustache::data(*text));
        } else if (const auto* flag = std::get_if<bool>(&value)) {
            object.set(name, *flag);
        } else {
            mustache::data items(mustache::data::type::list);
            for (const Fields& item : std::get<Fields::List>(value)) {
                items.push_back(to_data(item));
            }
            object.set(name, items);
        }
    }
    return object;
}

/// Templates are indented for reading; pages need not carry that thousands of times over.
std::string without_indents(std::string_view source) {
    std::string text;
    for (const std::string& line : lines_of(source)) {
        text.append(trim(line)).push_back('\n');
    }
    return text;
}

mustache::mustache& parsed(std::string_view path) {
    // Rendering writes to the template, so threads cannot share one.
    thread_local std::map<std::string, mustache::mustache, std::less<>> templates;
    auto found = templates.find(path);
    if (found == templates.end()) {
        found = templates.emplace(path, without_indents(asset(path))).first;
        found->second.set_custom_escape(escape_html);
    }
    return found->second;
}

}  // namespace

Fields& Fields::text(std::string name, std::string_view value) {
    values_.emplace_back(std::move(name), std::string(value));
    return *this;
}

Fields& Fields::number(std::string name, double value) {
    return text(std::move(name), format_number(value));
}

Fields& Fields::flag(std::string name, bool value) {
    values_.emplace_back(std::move(name), value);
    return *this;
}

Fields& Fields::list(std::string name, List items) {
    flag("has_" + name, !items.empty());
    values_.emplace_back(std::move(name), std::move(items));
    return *this;
}

std::string render(std::string_view path, const Fields& fields) {
    mustache::mustache& page = parsed(path);
    std::string html = page.render(to_data(fields));
    if (!page.is_valid()) {
        throw GraderFault(std::string(path) + ": " + page.error_message());
    }
    return html;
}

std::string escape_html(std::string_view text) {
    return mustache::html_escape(printable(text));
}

}  // namespace grader::report
