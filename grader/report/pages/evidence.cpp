#include "grader/report/pages/evidence.hpp"

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/report/pages/difference.hpp"
#include "grader/report/pages/fields.hpp"
#include "grader/report/pages/student.hpp"

namespace grader::report {

std::string draw_prose(std::string_view text) {
    const Strings pieces = split(trim(text), '`');
    std::string html;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const std::string piece = escape_html(pieces[index]);
        if (index % 2 == 0) {
            html += piece;
        } else {
            html += index + 1 < pieces.size() ? "<code>" + piece + "</code>" : "`" + piece;
        }
    }
    return html;
}

namespace {

/// The conversation as it looked in the terminal, for the inside of a `<pre>`.
std::string draw_conversation(const std::vector<Utterance>& conversation) {
    // The turn that was judged follows the last typed line; what led up to it is dimmed.
    auto typed_lines_left = std::ranges::count_if(conversation, &Utterance::typed);
    std::string html;
    for (const Utterance& utterance : conversation) {
        const std::string text = escape_html(utterance.text);
        if (utterance.typed) {
            html += "<kbd>" + (text.empty() ? "↵" : text) + "</kbd>\n";
            --typed_lines_left;
        } else {
            html += typed_lines_left > 0 ? R"(<span class="before">)" + text + "</span>" : text;
        }
    }
    return html;
}

}  // namespace

std::string draw_evidence(const Evidence& evidence, const Files& files) {
    const Difference difference = draw_difference(evidence.expected, evidence.seen);
    Fields fields;
    fields.text("message", draw_prose(evidence.message))
        .text("conversation", draw_conversation(evidence.conversation))
        .flag("typed", std::ranges::any_of(evidence.conversation, &Utterance::typed))
        .flag("compared", !evidence.expected.empty() || !evidence.seen.empty())
        .text("expected", difference.expected)
        .text("seen", difference.seen)
        .text("report", evidence.report);
    if (evidence.source) {
        fields.number("line", evidence.source->number)
            .text("file", evidence.source->file)
            .text("code", trim(evidence.source->text))
            .text("link", source_link(files, evidence.source));
    }
    Fields::List repairs;
    for (const Repair& repair : evidence.repairs) {
        const Difference change = draw_difference(repair.after, repair.before);
        repairs.emplace_back()
            .number("at", repair.line.number)
            .text("in", repair.line.file)
            .text("to", source_link(files, repair.line))
            .text("hint", draw_prose(repair.hint))
            .text("written", trim(repair.line.text))
            .flag("cured", !repair.before.empty())
            .text("before", change.seen)
            .text("after", change.expected);
    }
    fields.list("repairs", std::move(repairs)).text("working", draw_prose(evidence.working));
    return std::string(trim(render("report/pages/assets/evidence.html", fields)));
}

}  // namespace grader::report
