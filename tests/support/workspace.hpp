#pragma once

#include <string>
#include <string_view>

#include "grader/base/disk.hpp"
#include "grader/base/text.hpp"

namespace grader::test {

/// A path in the checkout, such as "fixtures/fox-chicken-grain/class".
std::string source_path(const std::string& relative);

/// The built `grader`.
std::string program_path();

struct Finished {
    int status = 0;  ///< 128 plus the signal, if one ended it.
    std::string out;
    std::string err;
};

/// A scratch folder, removed at the end, in which commands run.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    std::string path(const std::string& relative = "") const;
    /// Returns the file's full path.
    std::string write(const std::string& relative, std::string_view content) const;
    std::string read(const std::string& relative) const;

    /// Runs a program from PATH, with no input. Start with `env` to set variables.
    Finished run(const Strings& command) const;
    /// Runs the real `grader`.
    Finished grader(Strings arguments) const;

private:
    fs::path folder_;
};

}  // namespace grader::test
