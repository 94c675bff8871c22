#include "grader/report/pages/pictures.hpp"

#include <algorithm>

#include "grader/report/pages/fields.hpp"

namespace grader::report {

std::string draw_pictures(const Strings& own, const Strings& model) {
    if (own.empty()) {
        return "";
    }
    Fields::List pictures;
    for (std::size_t index = 0; index < std::max(own.size(), model.size()); ++index) {
        if (index < own.size()) {
            pictures.emplace_back()
                .text("caption", "What the program drew")
                .text("url", own[index]);
        }
        if (index < model.size()) {
            pictures.emplace_back()
                .text("caption", "What the model answer drew")
                .text("url", model[index]);
        }
    }
    return render("report/pages/assets/pictures.html",
                  Fields().list("pictures", std::move(pictures)));
}

}  // namespace grader::report
