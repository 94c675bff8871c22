#pragma once

#include "grader/authoring/editing/edited_yaml.hpp"

namespace grader::authoring {

/// A rubric's YAML, changed in place. `total` follows the marks. Nothing here says whether the
/// result is a sound rubric: load it to find out. An unknown id is an InputError.
class RubricText : public EditedYaml {
public:
    using EditedYaml::EditedYaml;

    Strings section_ids() const;
    Strings criterion_ids() const;
    /// The path of a criterion, and of `inner` within it.
    KeyPath path_of(const std::string& id, const KeyPath& inner = {}) const;

    /// A criterion's checks, each as the text of a map: its one, or those under its `all`. There
    /// are none if it is marked by hand.
    Strings checks(const std::string& id) const;
    /// Several go under `all`, and none leaves a question for review. Its title, marks, hint,
    /// `needs` and `once` stay.
    void set_checks(const std::string& id, const Strings& checks);
    void add_check(const std::string& id, const std::string& check);
    void remove_check(const std::string& id, std::size_t index);

    /// Adds top-level keys such as `inputs`, given as the text of a map, as `merge` does.
    void add_shared(const std::string& keys);

    /// The question that is asked in review follows it.
    void set_title(const std::string& id, const std::string& title);
    void set_marks(const std::string& id, double marks);
    /// Adds a line that is marked by hand, and returns its id. An unknown section is made.
    std::string add_criterion(const std::string& section, const std::string& title, double marks);
    /// A section goes with its last line, and other lines no longer `need` this one.
    void remove_criterion(const std::string& id);

private:
    void set_total();
    void forget(const KeyPath& path, const std::string& id);
};

}  // namespace grader::authoring
