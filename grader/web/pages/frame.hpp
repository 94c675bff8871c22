#pragma once

#include <string>

#include "grader/report/pages/fields.hpp"
#include "grader/web/classroom.hpp"

namespace grader::web {

using report::Fields;

enum class Tab { none, overview, review, similar, history, finish };

struct Page {
    std::string title;
    std::string name;  ///< Its template is web/assets/NAME.html.
    Fields fields;
    Tab tab = Tab::none;
};

/// Fills in web/assets/NAME.html.
std::string draw(const std::string& name, const Fields& fields);

/// The page inside the desk's bar. With a class, it gets the field `base`, the class's address.
Response framed(Page page, Classroom* room = nullptr);

/// For a list whose items show `{{{text}}}`.
Fields::List prose_items(const Strings& texts);

std::string draw_apology(const std::string& message, bool has_key);

}  // namespace grader::web
