#include "grader/check/setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/check/chance.hpp"

namespace grader::check {
namespace {

using Units = std::map<std::string, double>;

std::optional<double> quantity(const yaml::Value& value, const Units& units, double most,
                               std::string_view advice) {
    if (!value) {
        return std::nullopt;
    }
    const std::string text = value.is_text() ? lower(value.text()) : "";
    const auto split_at = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto number = parse_number(text.substr(0, split_at));
    const auto unit = units.find(std::string(trim(text.substr(split_at))));
    if (!number || unit == units.end() || *number <= 0 || *number * unit->second > most) {
        value.fault(fmt::format("`{}` must be {}", value.name(), advice));
        return std::nullopt;
    }
    return *number * unit->second;
}

void read_seconds(const yaml::Value& value, double& seconds) {
    static const Units units{{"", 1}, {"s", 1}, {"ms", 0.001}, {"min", 60}};
    seconds = quantity(value, units, 600, "a time such as `2s` or `500ms`, up to 10min")
                  .value_or(seconds);
}

void read_size(const yaml::Value& value, std::int64_t& bytes, int most_megabytes) {
    static const Units units{{"b", 1},         {"kb", 1 << 10}, {"kib", 1 << 10}, {"mb", 1 << 20},
                             {"mib", 1 << 20}, {"gb", 1 << 30}, {"gib", 1 << 30}};
    const auto size =
        quantity(value, units, static_cast<double>(most_megabytes * sandbox::megabyte),
                 fmt::format("a size such as `64KB` or `16MB`, up to {}MB", most_megabytes));
    bytes = size ? static_cast<std::int64_t>(*size) : bytes;
}

void read_limits(const yaml::Value& value, sandbox::Limits& limits) {
    yaml::Fields fields(value);
    read_seconds(fields.optional("time"), limits.cpu_seconds);
    read_seconds(fields.optional("idle"), limits.idle_seconds);
    read_size(fields.optional("memory"), limits.memory, 16384);
    read_size(fields.optional("output"), limits.output, 64);
    read_size(fields.optional("disk"), limits.disk, 256);
    const yaml::Value processes = fields.optional("processes");
    limits.processes = processes.whole_number(limits.processes);
    if (limits.processes < 1 || limits.processes > 1024) {
        processes.fault("`processes` must be from 1 to 1024");
    }
}

void read_files(const yaml::Value& value, Files& files) {
    if (!value.is_map()) {
        for (const yaml::Value& item : value.items()) {
            files.push_back({item.path().filename(), item.file_content()});
        }
        return;
    }
    for (const yaml::Value& entry : value.entries()) {
        require_inner_path(entry.name(), entry);
        files.push_back({entry.name(), entry.content()});
    }
}

File read_program_file(const fs::path& path, std::string name) {
    std::string bytes = read_file(path, yaml::Document::largest_named_file);
    return {std::move(name), detect_encoding(bytes).empty() ? bytes : decode_text(bytes)};
}

}  // namespace

Setup read_setup(yaml::Fields& fields, Setup inherited) {
    read_limits(fields.optional("limits"), inherited.limits);
    read_files(fields.optional("files"), inherited.files);
    if (const yaml::Value arguments = fields.optional("args")) {
        inherited.arguments = arguments.texts();
    }
    if (const yaml::Value draws = fields.optional("chance")) {
        inherited.chance = read_chance(draws);
    }
    return inherited;
}

std::string fingerprint_of(const Setup& setup) {
    const sandbox::Limits& limits = setup.limits;
    return fingerprint(fmt::format("{} {} {} {} {} {} {} {}", limits.cpu_seconds,
                                   limits.idle_seconds, limits.memory, limits.output, limits.disk,
                                   limits.processes, fingerprint(setup.files),
                                   join(setup.arguments, "\n")) +
                       setup.chance.key());
}

void require_inner_path(const std::string& name, const yaml::Value& where) {
    const Strings parts = split(name, '/');
    if (std::ranges::any_of(
            parts, [](auto& part) { return part.empty() || part == ".." || part == "."; })) {
        where.fault(
            fmt::format("`{}` must be a plain name inside the program's folder, such as "
                        "`data.txt`",
                        name));
    }
}

Submission read_program(const yaml::Value& path) {
    const fs::path place = path.path();
    Submission program{path.text(), place.filename()};
    try {
        if (fs::is_directory(place)) {
            for (const auto& entry : fs::recursive_directory_iterator(place)) {
                const std::string name = entry.path().lexically_relative(place);
                if (entry.is_regular_file() && !name.starts_with('.') &&
                    !contains(name, "__pycache__")) {
                    program.files.push_back(read_program_file(entry.path(), name));
                }
            }
        } else if (!place.empty()) {
            program.files.push_back(read_program_file(place, place.filename()));
        }
    } catch (const std::runtime_error& error) {
        path.fault(error.what());
    }
    std::ranges::sort(program.files, {}, &File::path);
    path.document().depend_on(fingerprint(program.files));
    return program;
}

}  // namespace grader::check
