#include "grader/intake/warning.hpp"

#include <fmt/format.h>

#include "grader/base/unicode.hpp"
#include "grader/intake/files/names.hpp"

namespace grader::intake {

std::string Warning::sentence() const {
    return text + (about.empty() ? "" : ": " + some_of(about, kind == Kind::left_out ? 8 : 30)) +
           ".";
}

Strings sentences(const Warnings& warnings) {
    Strings all;
    for (const Warning& warning : warnings) {
        all.push_back(warning.sentence());
    }
    return all;
}

Refusal::Refusal(const std::string& path, std::size_t line, Warning why)
    : InputError(fmt::format("{}{}: {}", path, line > 0 ? fmt::format(":{}:1", line) : "",
                             printable(why.text))),
      warning(std::move(why)),
      brief_(fmt::format("{}{}: {}", last_part(path),
                         line > 0 ? fmt::format(", line {}", line) : "", printable(warning.text))) {
}

}  // namespace grader::intake
