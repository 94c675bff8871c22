#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace grader::report {

/// The values for a Mustache template, so that only `fields.cpp` compiles the library.
/// `{{name}}` escapes its text; `{{{name}}}` is only for what another template drew.
class Fields {
public:
    using List = std::vector<Fields>;
    using Value = std::variant<std::string, bool, List>;

    /// Empty text counts as false in `{{#name}}`.
    Fields& text(std::string name, std::string_view value);
    Fields& number(std::string name, double value);
    Fields& flag(std::string name, bool value);
    /// Also sets the flag `has_NAME`.
    Fields& list(std::string name, List items);

    const std::vector<std::pair<std::string, Value>>& values() const { return values_; }

private:
    std::vector<std::pair<std::string, Value>> values_;
};

/// Fills in the embedded template at `path`, such as "report/pages/assets/feedback.html".
std::string render(std::string_view path, const Fields& fields);

/// Text made safe for an element or a quoted attribute, with control characters made visible.
std::string escape_html(std::string_view text);

}  // namespace grader::report
