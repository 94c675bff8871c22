#pragma once

#include "grader/check/code/subprograms.hpp"
#include "grader/kinds/call/effects.hpp"
#include "grader/kinds/call/pattern.hpp"
#include "grader/kinds/scenario/cuts.hpp"
#include "grader/languages/call/harness.hpp"
#include "grader/syntax/classes.hpp"

namespace grader::check::scenario {

/// What one request came to.
struct Response {
    Values values;  ///< The result, and then the arguments as they were left. Never empty.
    std::string printed;
    std::optional<Raised> raised;
    std::optional<std::string> unable;  ///< Why the harness could not do it.
    std::optional<Finding> ending;      ///< If the run is over.

    bool is_plain() const { return !raised && !unable && !ending; }
};

/// An answer with the harness for objects built in: its classes, and one run at a time.
class Bench {
public:
    Bench(Answer& answer, const Setup& setup, bool with_functions);

    /// Why no object can be made, if none can.
    const std::optional<Finding>& obstacle() const { return obstacle_; }
    Answer& answer() const { return answer_; }
    const languages::ObjectTraits& traits() const {
        return *answer_.language().harness()->object_traits();
    }

    const std::vector<languages::LoadedClass>& classes() const { return classes_; }
    const languages::LoadedClass* class_called(const std::string& name) const;
    /// The finding for a class that is none of those.
    Finding without_class(const std::string& name) const;

    /// The files that were built in.
    const std::vector<const SourceFile*>& files() const { return files_; }
    /// Where a class, or else its nearest ancestor, defines a member. A constructor has no name.
    FoundSubprogram definition(const std::string& type, const std::string& member) const;

    /// Whether a class declares a field or a property by the rubric's name.
    bool has_field(const std::string& type, const std::string& name) const;
    bool is_abstract(const std::string& type) const;
    /// Whether a method lacks the word that would make it an override.
    bool only_hides(const std::string& type, const std::string& method) const;
    /// The compiler's error, if this code had to be left out.
    std::optional<Finding> why_left_out(const FoundSubprogram& code) const;

    void start(const Setup& setup);
    Response ask(const std::string& verb, const languages::Value& target = {},
                 const std::string& name = "", const Values& arguments = {},
                 const Strings& typed = {});

private:
    void find_files();
    std::optional<Finding> build(bool with_functions);
    bool cut_out(const languages::Build& failed);

    Answer& answer_;
    std::vector<std::unique_ptr<SourceFile>> other_files_;
    std::vector<const SourceFile*> files_;
    std::vector<syntax::Class> written_;  ///< The classes in those.
    Strings searched_;
    Cuts cuts_;
    languages::Program program_;
    std::vector<languages::LoadedClass> classes_;
    std::optional<Finding> obstacle_;
    std::optional<Finding> unloaded_;  ///< Why part of the program is not there.
    sandbox::Limits limits_;
    sandbox::Turn turn_;
};

}  // namespace grader::check::scenario
