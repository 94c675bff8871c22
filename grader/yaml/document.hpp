#pragma once

#include "grader/base/disk.hpp"
#include "grader/yaml/node.hpp"

namespace grader::yaml {

/// A YAML file being read into a typed model. Readers note faults and carry on with a harmless
/// value, so that one pass finds them all.
class Document {
public:
    static constexpr std::size_t largest_file = std::size_t{1} << 20U;
    static constexpr std::size_t largest_named_file = std::size_t{32} << 20U;

    /// Throws InputError if the file cannot be read, or is not YAML.
    explicit Document(fs::path file);

    const fs::path& file() const { return file_; }
    const Node& root() const { return root_; }

    void add_fault(Position position, std::string message);
    /// Throws InputError with a `FILE:LINE:COLUMN: message` line for each fault, in order.
    void throw_faults();

    /// "FILE:LINE:COLUMN".
    std::string place(Position position) const;

    /// Notes the content of a file that the document names.
    void depend_on(std::string_view content);
    /// Fingerprints of the files noted since the last call.
    std::string take_dependencies();

private:
    fs::path file_;
    std::vector<Problem> faults_;
    Node root_;
    std::string dependencies_;
};

}  // namespace grader::yaml
