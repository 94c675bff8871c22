#include "grader/report/pages/histogram.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grader/base/text.hpp"
#include "grader/report/pages/fields.hpp"

namespace grader::report {
namespace {

// In pixels from the top, as histogram.html is. Widths are percentages, so text never scales.
constexpr double baseline = 170;
constexpr double tallest_bar = 125;

/// The least of 1, 2, 5, 10, 20 and so on that splits `span` into at most `parts`.
double round_step(double span, double parts) {
    for (double power = 1;; power *= 10) {
        for (const double factor : {1.0, 2.0, 5.0}) {
            if (span / (power * factor) <= parts) {
                return power * factor;
            }
        }
    }
}

}  // namespace

std::string draw_histogram(const Scheme& scheme, const std::vector<double>& totals) {
    const double step = round_step(scheme.total, 30);
    std::vector<int> counts(static_cast<std::size_t>(scheme.total / step) + 1);
    for (const double total : totals) {
        ++counts[std::min(static_cast<std::size_t>(total / step), counts.size() - 1)];
    }
    const double most = std::max(1, std::ranges::max(counts));
    const double width = 100.0 / static_cast<double>(counts.size());
    const double label_every = round_step(static_cast<double>(counts.size()), 11);
    Fields::List bars;
    Strings description;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        const auto place = static_cast<double>(index);
        const double height = std::max(2.0, std::round(tallest_bar * counts[index] / most));
        const std::string from = format_number(place * step);
        const std::string words = fmt::format("{} {} {}", counted(counts[index], "student"),
                                              step == 1 ? "on" : "from", from);
        bars.emplace_back()
            .flag("filled", counts[index] > 0)
            .flag("under", scheme.advice && (place + 1) * step <= scheme.advice->below)
            .number("x", (place + 0.08) * width)
            .number("middle", (place + 0.5) * width)
            .number("label_at", (step == 1 ? place + 0.5 : place) * width)
            .number("width", width * 0.84)
            .number("y", baseline - height)
            .number("height", height)
            .text("count", most < 100 || counts[index] == most ? std::to_string(counts[index]) : "")
            .text("words", words)
            .text("label", std::fmod(place, label_every) == 0 ? from : "");
        if (counts[index] > 0) {
            description.push_back(words);
        }
    }
    Fields fields;
    fields.list("bars", std::move(bars)).text("description", join(description, ", "));
    if (scheme.advice) {
        const double at = std::min(100.0, scheme.advice->below / step * width);
        fields.number("threshold", scheme.advice->below).number("at", at).flag("left", at > 50);
    }
    return render("report/pages/assets/histogram.html", fields);
}

}  // namespace grader::report
