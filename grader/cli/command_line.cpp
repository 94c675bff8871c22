#include "grader/cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/commands.hpp"
#include "grader/cli/windows_paths.hpp"
#include "grader/sandbox/isolation.hpp"

namespace grader::cli {
namespace {

void add_argument(CLI::App& parser, const Argument& argument) {
    CLI::Option* option = std::visit(
        [&](auto* value) {
            if constexpr (std::is_same_v<decltype(value), bool*>) {
                return parser.add_flag(argument.names, *value, argument.help);
            } else {
                return parser.add_option(argument.names, *value, argument.help);
            }
        },
        argument.value);
    option->required(argument.required)->type_name(argument.value_name);
    if (argument.names.starts_with('-')) {
        option->allow_extra_args(false);
    }
}

int complain(std::string_view message, Exit status) {
    fmt::print(stderr, "{}\n", printable(message));
    return static_cast<int>(status);
}

int run_reporting_errors(Command& command) {
    try {
        std::ranges::for_each(command.arguments(), translate_windows_paths);
        if (sandbox::no_isolation_allowed &&
            sandbox::chosen_isolation() == sandbox::Isolation::none) {
            fmt::print(stderr,
                       "Warning: programs run with no isolation, and can reach your files.\n");
        }
        return static_cast<int>(command.run());
    } catch (const InputError& error) {
        return complain(error.what(), Exit::bad_input);
    } catch (const std::exception& error) {
        return complain(fmt::format("grader: {}", error.what()), Exit::not_all_marked);
    }
}

}  // namespace

int run_command_line(int count, char** arguments, const char* version) {
    CLI::App parser("Marks a class's programs as a fair teacher would.", "grader");
    parser.set_version_flag("--version", fmt::format("grader {}", version));
    parser.require_subcommand(0, 1);
    const auto commands = all_commands();
    Strings names;
    for (const auto& command : commands) {
        names.push_back(command->name());
        CLI::App* own = parser.add_subcommand(command->name(), command->summary());
        for (const Argument& argument : command->arguments()) {
            add_argument(*own, argument);
        }
    }
    try {
        parser.parse(count, arguments);
    } catch (const CLI::Success& request) {
        return parser.exit(request);
    } catch (const CLI::ParseError& error) {
        const std::string first = count > 1 ? arguments[1] : "";
        const auto meant = nearest(first, names);
        if (meant && *meant != first) {
            return complain(
                fmt::format("grader: `{}` is not a command; did you mean `{}`?", first, *meant),
                Exit::bad_input);
        }
        return complain(fmt::format("grader: {}\nRun `grader {}--help` for the usage.",
                                    error.what(), meant ? *meant + " " : ""),
                        Exit::bad_input);
    }
    for (const auto& command : commands) {
        if (parser.got_subcommand(command->name())) {
            return run_reporting_errors(*command);
        }
    }
    return complain(parser.help(), Exit::bad_input);
}

}  // namespace grader::cli
