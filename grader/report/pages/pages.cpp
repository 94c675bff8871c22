#include "grader/report/pages/pages.hpp"

#include "grader/base/assets.hpp"
#include "grader/base/hash.hpp"
#include "grader/report/pages/fields.hpp"
#include "grader/report/pages/overview.hpp"
#include "grader/report/pages/student.hpp"

namespace grader::report {
namespace {

std::string self_contained(const std::string& title, const std::string& body,
                           std::string_view more_style, std::string_view script) {
    std::string style(asset("report/pages/assets/theme.css"));
    style.append(asset("report/pages/assets/look.css"));
    style.append(asset("report/pages/assets/student.css"));
    style.append(asset("report/pages/assets/paper.css")).append(more_style);
    // Only the script with this nonce may run, and text in the body cannot know its own hash.
    return render("report/pages/assets/page.html",
                  Fields()
                      .text("title", title)
                      .text("style", style)
                      .text("body", body)
                      .text("script", script)
                      .text("nonce", script.empty() ? "" : fingerprint(body)));
}

}  // namespace

std::string feedback_page(const Scheme& scheme, const store::StudentView& student,
                          const Files& files) {
    return self_contained(
        student.shown_name + ": " + scheme.title,
        R"(<main class="narrow">)" + draw_feedback(scheme, student, files) + "</main>", "", "");
}

std::string class_page(const store::Record& record) {
    const std::string title = record.scheme().title;
    const std::string body = render(
        "report/pages/assets/index.html",
        Fields()
            .text("assignment", title)
            .text("overview", draw_overview(record, gather_facts(record), {"feedback/", ".html"})));
    return self_contained(title + ": the class", body, asset("report/pages/assets/class.css"),
                          asset("report/pages/assets/class.js"));
}

}  // namespace grader::report
