#pragma once

#include "grader/kinds/scenario/run.hpp"

namespace grader::check::scenario {

/// Ends a run early, with what it found.
struct Stop {
    Finding finding;
};

/// What an expression came to.
struct Outcome {
    languages::Value value;
    std::string code;
    std::string printed;
    std::optional<Raised> raised;
    bool is_from_field = false;
    std::optional<Question> source;  ///< The method that gave it, if the value tells of one.
};

/// Works out expressions in one run of the harness, choosing what each name stands for as it goes.
/// Whatever keeps it from doing so is thrown as a `Stop`.
class Performer {
public:
    using Test = std::function<bool(const languages::Value&)>;

    Performer(const Stage& stage, Run& run);

    /// If a value can be read in several ways, `wanted` picks among them. The whole expression may
    /// raise an error, but no part of it.
    Outcome perform(const Expression& expression, const Test& wanted = {},
                    const Strings& typed = {});
    /// The same where no error is in order.
    Outcome value_of(const Expression& expression);
    /// Gives a value to a variable or a field. A step that `is_checked` wants the setter, if any.
    Outcome assign(const Expression& place, const Outcome& given, bool is_checked);

    /// With each object's fields in it, as `compare` takes values.
    languages::Value opened(const languages::Value& value, int depth = 3);
    /// All its variables, opened.
    languages::Value state();
    std::string shown(const languages::Value& value) const;
    const std::string& class_for(const std::string& name);

    /// A check has passed, which confirms the choices that led to it.
    void confirm();
    /// The last call, with its arguments, and the code that it ran.
    const Values& last_arguments() const { return last_arguments_; }
    const FoundSubprogram& last_callee() const { return last_callee_; }
    /// Whether a result may be wrong only because the program keeps copies of objects.
    bool may_be_stale();

    /// A message beside the header of the last method that was called.
    Evidence evidence(const std::string& message) const;
    Finding doubt(const std::string& code, const std::string& reason) const;
    Finding failure_of(const Outcome& outcome) const;

private:
    /// The object, or the class, that a member is sought in.
    struct Target {
        languages::Value value;
        std::string type;
        std::string code;

        bool is_class() const { return value.kind != languages::Value::Kind::object; }
    };

    /// An object that another keeps a copy of.
    struct Copy {
        languages::Value original;
        languages::Value holder;
        bool is_used = false;  ///< A later step used the original.
    };

    std::optional<Option> choose(const Question& question, const std::function<Options()>& list);
    void note_action(const Question& question);
    Target target_of(const Expression& expression);
    std::vector<Outcome> arguments_of(const Expression& call, std::size_t first,
                                      const std::string& callee);
    Outcome invoke(const std::string& verb, const Target& target, const Option& option,
                   const std::vector<Outcome>& arguments, const Strings& typed = {});
    Values fields_of(const languages::Value& target);
    /// An object's own, and then its class's.
    Values all_fields_of(const Target& target);
    /// Nothing if no field may be the wanted one.
    std::optional<Outcome> set_field(const Target& target, const std::string& name,
                                     const Outcome& given);

    Outcome make(const Expression& making, const Strings& typed);
    void fill_fields(const Expression& making, const languages::Value& object,
                     const std::vector<Outcome>& arguments);
    /// An abstract class is made through a subclass.
    Outcome make_as(const std::string& type, const Expression& making,
                    const std::vector<Outcome>& arguments, const Strings& typed);
    /// A call or a sign, by the program's own member or by the grader in its place.
    Outcome use(const Expression& expression, const Test& wanted, const Strings& typed);
    Outcome stand_in(const Expression& expression);
    std::optional<Outcome> call_aside(const Expression& expression);
    std::optional<Option> counterpart(const Target& target, const languages::Value& field,
                                      const Values& fields) const;
    Outcome put(const Target& target, const Option& field, Outcome given);
    Outcome call(const Expression& expression, const Test& wanted, const Strings& typed);
    [[noreturn]] void stop_without_method(const Target& target, const Expression& call,
                                          std::size_t count);
    Outcome read(const Target& target, const std::string& name, const Test& wanted);
    Outcome read_by(const Target& target, const Option& option, const Values& fields);
    Outcome apply_sign(const Expression& expression, const std::string& written);
    /// What a member that shows an object gives, or else prints.
    Outcome text_by(const Target& target, const Option& option);
    /// Stops at an empty stub.
    void note_callee(const Expression& expression, const Target& target, const Option& option,
                     const Outcome& outcome);
    void note_use(const Expression& expression, const Target& target, const std::string& written);
    void note_copies(const Target& target, const std::vector<Outcome>& arguments);

    Bench& bench_;
    const Stage& stage_;
    Settled known_;  ///< What is settled, and the classes that this run has chosen.
    Lister lister_;
    Run& run_;
    std::map<std::string, languages::Value> variables_;
    std::map<std::string, Values> first_fields_;  ///< Of each object that a step made.
    Values made_;                                 ///< Those objects, in order.
    Values made_with_;                            ///< What the steps gave their constructors.
    Values made_up_;  ///< What the grader added, for parameters that the task lacks.
    std::map<std::string, std::size_t> stood_in_;  ///< How often, for each member.
    std::vector<Copy> copies_;
    Values last_arguments_;
    FoundSubprogram last_callee_;
};

}  // namespace grader::check::scenario
