#include "grader/marking/class/shard.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdint>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/text.hpp"

namespace grader::marking {

Shard Shard::parse(const std::string& text) {
    const Strings parts = split(text, '/');
    const double index = parse_number(parts.front()).value_or(0);
    const double count = parse_number(parts.back()).value_or(0);
    if (parts.size() != 2 || index < 1 || index > count || count > 100'000 ||
        index != std::floor(index) || count != std::floor(count)) {
        throw InputError(fmt::format(
            "--shard: cannot read `{}`; write I/N with I from 1 to N, such as 2/8", text));
    }
    return {static_cast<int>(index), static_cast<int>(count)};
}

// Ids that count up are dealt out like cards, which balances better than a hash alone. Each round
// of the deal starts at a hashed place, so ids that rise in steps are spread too.
bool Shard::holds(const std::string& id) const {
    std::uint64_t number = 0;
    std::string rest;
    for (const char letter : id) {
        if (letter >= '0' && letter <= '9') {
            number = number * 10 + static_cast<std::uint64_t>(letter - '0');
        } else {
            rest += letter;
        }
    }
    const auto shares = static_cast<std::uint64_t>(count);
    const std::string round = fingerprint(fmt::format("{}/{}", rest, (number - 1) / shares));
    const std::uint64_t start = std::stoull(round.substr(0, 12), nullptr, 16);
    return (start + (number - 1) % shares) % shares + 1 == static_cast<std::uint64_t>(index);
}

std::string Shard::text() const {
    return fmt::format("{}/{}", index, count);
}

}  // namespace grader::marking
