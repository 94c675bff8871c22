#include "grader/check/chance.hpp"

#include <algorithm>
#include <cmath>

#include "grader/check/code/files.hpp"
#include "grader/check/combine.hpp"

namespace grader::check {
namespace {

const Answer*& twin_of(const Answer& answer) {
    return answer.shared<const Answer*>("twin", [] { return nullptr; });
}

}  // namespace

chance::Wish read_chance(const yaml::Value& value) {
    constexpr std::size_t most_values = 100;
    constexpr std::size_t longest = 60;
    chance::Wish wish;
    const std::vector<yaml::Value> items = value.items();
    if (value.is_map() || items.empty() || items.size() > most_values) {
        value.fault(
            "`chance` must be what the program draws: a number, a word, or a list of up to 100");
        return wish;
    }
    for (const yaml::Value& item : items) {
        const std::string text(trim(item.text()));
        const auto number = item.is_quoted() ? std::nullopt : parse_number(text);
        if (number && std::abs(*number) < 2e9) {
            wish.numbers.push_back(format_number(*number));
        } else if (number || text.empty() || text.size() > longest ||
                   text.find_first_of("\t\n\r") != std::string::npos || contains(text, "..")) {
            item.fault(
                "a draw must be one number or word, such as `62` or `garden`; `draws` checks a "
                "range");
        } else {
            wish.words.push_back(text);
        }
    }
    return wish;
}

chance::Outlines outlines_of(const Answer& answer) {
    chance::Outlines outlines;
    for (const SourceFile& file : source_files(answer)) {
        outlines.push_back(&file.outline);
    }
    return outlines;
}

const chance::Steered& steered(const Answer& answer, const chance::Wish& wish) {
    return answer.shared<chance::Steered>(wish.key(), [&] {
        if (const Answer* twin = twin_of(answer)) {
            chance::Steered same = steered(*twin, wish);
            if (same.copy) {
                same.copy = answer.variant().with(same.copy->sources());
            }
            return same;
        }
        Strings paths;
        std::ranges::transform(source_files(answer), std::back_inserter(paths), &SourceFile::path);
        return chance::steer(answer.variant(), outlines_of(answer), paths, wish);
    });
}

void steer_like(const Answer& copy, const Answer& twin) {
    twin_of(copy) = &twin;
}

Finding unsteered() {
    return Finding::cannot_tell({"The grader could not choose what your program draws at random, "
                                 "so your teacher will look."})
        .named("unsteered");
}

CheckPointer with_chance(CheckPointer check, const chance::Wish& wish) {
    return check_from([check = std::move(check), wish](Answer& answer) {
        Finding finding = check->judge(answer);
        if (answer.obstacle() || !steered(answer, wish).failed) {
            return finding;
        }
        // The run was left to chance, so it proves nothing, but the teacher may like to see it.
        Finding doubt = unsteered();
        doubt.evidence.conversation = std::move(finding.evidence.conversation);
        return doubt;
    });
}

}  // namespace grader::check
