#include "grader/report/pages/listing.hpp"

#include <fmt/format.h>

#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "grader/report/pages/fields.hpp"
#include "grader/report/pages/highlight.hpp"

namespace grader::report {
namespace {

constexpr std::size_t longest_listing = 200'000;

/// Each line as HTML. A span that runs over a line's end is closed there and opened again.
Strings highlighted_lines(std::string_view text, const std::vector<Span>& spans) {
    Strings lines(1);
    const auto append = [&](std::size_t begin, std::size_t end, std::string_view kind) {
        bool first = true;
        for (const std::string& piece : split(text.substr(begin, end - begin), '\n')) {
            if (!std::exchange(first, false)) {
                lines.emplace_back();
            }
            lines.back() +=
                kind.empty() || piece.empty()
                    ? escape_html(piece)
                    : fmt::format(R"(<span class="{}">{}</span>)", kind, escape_html(piece));
        }
    };
    std::size_t done = 0;
    for (const Span& span : spans) {
        append(done, span.begin, "");
        append(span.begin, span.end, span.kind);
        done = span.end;
    }
    append(done, text.size(), "");
    if (lines.back().empty()) {
        lines.pop_back();
    }
    return lines;
}

std::string draw_lines(const File& file, const ListingStyle& style) {
    const std::string text = valid_utf8(std::string_view(file.content).substr(0, longest_listing));
    std::string html;
    int number = 0;
    for (const std::string& line :
         highlighted_lines(text, highlight(text, file.path, style.language))) {
        const auto flag = style.flagged.find(++number);
        const std::string below = style.below.contains(number) ? style.below.at(number) : "";
        if (flag == style.flagged.end()) {
            html += "<div>" + line + "</div>" + below;
            continue;
        }
        const auto above = style.flagged.find(number - 1);
        const bool continues = above != style.flagged.end() && above->second == flag->second;
        html += fmt::format(R"(<div class="flagged{}" id="{}-{}" data-label="{}">{}</div>)",
                            continues ? " continued" : "", style.anchor, number,
                            escape_html(flag->second), line) +
                below;
    }
    return html;
}

}  // namespace

bool is_listable(const File& file) {
    return is_utf8(file.content) && file.content.find('\0') == std::string::npos;
}

std::string draw_listing(const File& file, const ListingStyle& style) {
    const bool text = is_listable(file);
    return render("report/pages/assets/listing.html",
                  Fields()
                      .text("path", file.path)
                      .text("lines", text ? draw_lines(file, style) : "")
                      .flag("empty", file.content.empty())
                      .flag("binary", !text)
                      .flag("cut", text && file.content.size() > longest_listing));
}

}  // namespace grader::report
