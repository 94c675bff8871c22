#include "grader/check/tolerance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/text/tokens.hpp"

namespace grader::check {

std::optional<Tolerance> Tolerance::read(const yaml::Value& value) {
    if (!value) {
        return std::nullopt;
    }
    const std::string text(trim(value.is_text() ? value.text() : ""));
    const bool is_percentage = text.ends_with('%');
    const auto amount = parse_number(trim(text.substr(0, text.size() - (is_percentage ? 1 : 0))));
    if (!amount || *amount < 0) {
        value.fault("`within` must be 0 or more: a number such as `0.05`, or a share such as `1%`");
        return std::nullopt;
    }
    return Tolerance{*amount, is_percentage};
}

double Tolerance::around(double wanted) const {
    return is_percentage ? std::abs(wanted) * amount / 100 : amount;
}

bool Tolerance::allows(double seen, double wanted) const {
    return text::near_enough(seen, wanted, around(wanted));
}

std::string Tolerance::described(double wanted) const {
    const double distance = around(wanted);
    if (distance == 0) {
        return fmt::format("{}", wanted);
    }
    // One digit finer than the tolerance, so that the number shown is itself allowed.
    const double decimals = std::clamp(1 - std::floor(std::log10(distance)), 0.0, 300.0);
    const std::string rounded = fmt::format("{:.{}f}", wanted, static_cast<int>(decimals));
    return fmt::format("{} (give or take {}{})", parse_number(rounded).value_or(wanted) + 0.0,
                       amount, is_percentage ? "%" : "");
}

}  // namespace grader::check
