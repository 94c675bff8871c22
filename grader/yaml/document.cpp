#include "grader/yaml/document.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/text.hpp"

namespace grader::yaml {

Document::Document(fs::path file) : file_(std::move(file)) {
    // Text pasted from a web page is often indented with no-break spaces.
    static const RE2 no_break_indent(R"((?m)^([ -]*(?:\w+:)? *)\x{A0})");
    std::string text = decode_text(read_file(file_, largest_file));
    for (int depth = 0; depth < 200 && RE2::GlobalReplace(&text, no_break_indent, "\\1 ") > 0;) {
        ++depth;
    }
    root_ = parse(text, faults_);
    if (root_.kind == Node::Kind::empty) {
        if (faults_.empty()) {
            add_fault({}, "this file is empty; `grader new FOLDER` starts a rubric");
        }
        throw_faults();
    }
}

void Document::add_fault(Position position, std::string message) {
    faults_.push_back({position, std::move(message)});
}

void Document::throw_faults() {
    constexpr std::size_t most_listed = 200;
    std::ranges::stable_sort(faults_, {}, [](const Problem& fault) {
        return std::pair(fault.position.line, fault.position.column);
    });
    Strings lines;
    for (const Problem& fault : faults_) {
        std::string line = fmt::format("{}: {}", place(fault.position), fault.message);
        if (lines.size() == most_listed) {
            lines.push_back(fmt::format("{}: and more faults after these", file_.string()));
            break;
        }
        if (std::ranges::find(lines, line) == lines.end()) {
            lines.push_back(std::move(line));
        }
    }
    if (!lines.empty()) {
        throw InputError(join(lines, "\n"));
    }
}

std::string Document::place(Position position) const {
    return fmt::format("{}:{}:{}", file_.string(), position.line, position.column);
}

void Document::depend_on(std::string_view content) {
    dependencies_ += fingerprint(content);
}

std::string Document::take_dependencies() {
    return std::exchange(dependencies_, {});
}

}  // namespace grader::yaml
