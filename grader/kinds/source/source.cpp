#include "grader/kinds/source/source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/source/classes/classes.hpp"
#include "grader/kinds/source/questions.hpp"

namespace grader::check {
namespace {

class SourceCheck : public Check {
public:
    SourceCheck(const yaml::Value& map, const Scope& scope) {
        yaml::Fields fields(map);
        read_region(fields);
        read_about_subprogram(fields);
        read_structure(fields);
        if (const yaml::Value recursive = fields.optional("recursive")) {
            read_recursive(recursive, scope);
        }
        read_calls(fields);
        read_features(fields);
        read_variables_and_comments(fields);
        for (const SourceQuestion& question : read_class_questions(fields, scope)) {
            require(question);
        }
        if (!positive_ && !questions_.empty()) {
            map.fault(
                "an empty program would pass this; add something that the code must have, such as "
                "`subprogram`");
        } else if (!positive_) {
            const Strings keys = {"subprogram", "calls",     "tries",           "loop",
                                  "recursion",  "recursive", "reads",           "integers",
                                  "comments",   "commented", "own_subprograms", "constants",
                                  "opens_file", "catches",   "class",           "demonstrates",
                                  "collection"};
            fields.missing(keys, "`source` asks nothing; add one of: " + join(keys, ", "));
        }
    }

    Finding judge(Answer& answer) const override {
        if (source_files(answer).empty()) {
            return Finding::cannot_tell(
                       {answer.language().syntax() != nullptr
                            ? "This code is too long or too deeply nested for source checks."
                            : fmt::format("Source checks cannot read {}.",
                                          answer.language().title())})
                .named("unreadable");
        }
        return in_every_file(answer, [&](Answer& program) { return judge_program(program); });
    }

private:
    Finding judge_program(Answer& answer) const {
        Region region{answer, {}, main_only_};
        if (!class_.empty()) {
            const FoundClass named = class_named(answer, class_);
            if (named.found == nullptr) {
                return named.otherwise;
            }
            region.owner = named.found->name;
        }
        Finding result = Finding::yes();
        if (!subprogram_.empty()) {
            result = ask_written(answer, subprogram_);
            if (!result.is_yes()) {
                return result;
            }
            region.only = find_subprogram(answer, subprogram_);
        }
        for (const SourceQuestion& question : questions_) {
            Finding finding = question(region);
            if (finding.is_no()) {
                return finding;
            }
            if (result.is_yes() && (finding.is_unsure() || finding.evidence.source)) {
                result = std::move(finding);
            }
        }
        return result;
    }

    /// Adds a question that an empty program would pass.
    template <typename Question, typename... Arguments>
    void forbid(Question question, Arguments... arguments) {
        questions_.push_back([=](const Region& region) { return question(region, arguments...); });
    }

    template <typename... Question>
    void require(Question... question) {
        forbid(question...);
        positive_ = true;
    }

    static Strings names_in(const yaml::Value& value) {
        Strings names = value.texts();
        if (value && (names.empty() || std::ranges::count(names, "") > 0)) {
            value.fault(fmt::format("`{}` needs a name, or a list of names", value.name()));
        }
        return names;
    }

    static std::size_t count_in(const yaml::Value& value, long least) {
        const long count = value.whole_number(least);
        if (count < least) {
            value.fault(fmt::format("`{}` must be {} or more", value.name(), least));
        }
        return static_cast<std::size_t>(count);
    }

    static yaml::Value only_beside(yaml::Fields& fields, const std::string& key,
                                   const std::string& other) {
        yaml::Value value = fields.optional(key);
        if (value && !fields.whole().at(other)) {
            value.fault(fmt::format("`{}` needs `{}` beside it", key, other));
        }
        return value;
    }

    void read_region(yaml::Fields& fields) {
        const yaml::Value named = fields.optional("subprogram");
        const yaml::Value place = fields.optional("in");
        if (named && place) {
            place.fault("`in` cannot stand beside `subprogram`, which already says where to look");
        }
        class_ = fields.whole().at("class").is_text() ? fields.whole().at("class").text() : "";
        main_only_ = place.text() == "main";
        subprogram_ = named ? named.text() : (main_only_ ? "" : place.text());
        positive_ = named || !subprogram_.empty();
        if (named && subprogram_.empty()) {
            named.fault("`subprogram` needs a name");
        }
    }

    void read_about_subprogram(yaml::Fields& fields) {
        if (const yaml::Value value = only_beside(fields, "parameters", "subprogram")) {
            require(ask_parameters, count_in(value, 0));
        }
        if (only_beside(fields, "called", "subprogram").flag()) {
            require(ask_called);
        }
    }

    void read_structure(yaml::Fields& fields) {
        for (const auto& [key, question] :
             {std::pair("loop", &ask_loop), std::pair("recursion", &ask_recursion)}) {
            if (const yaml::Value value = fields.optional(key)) {
                value.flag(true) ? require(question, true) : forbid(question, false);
            }
        }
        if (const yaml::Value value = fields.optional("reads")) {
            require(ask_reads, names_in(value));
        }
        if (!fields.optional("full_paths").flag(true)) {
            forbid(ask_no_full_path);
        }
        if (const yaml::Value value = fields.optional("literal_never")) {
            forbid(ask_literal_never, value.texts());
        }
    }

    void read_features(yaml::Fields& fields) {
        for (const auto& [key, question] :
             {std::pair("own_subprograms", &ask_own_subprograms),
              std::pair("constants", &ask_constants), std::pair("collection", &ask_collection)}) {
            if (const yaml::Value value = fields.optional(key)) {
                require(question, count_in(value, 1));
            }
        }
        for (const auto& [key, question] :
             {std::pair("opens_file", &ask_opens_file), std::pair("catches", &ask_catches)}) {
            const yaml::Value value = fields.optional(key);
            if (!value.flag(true)) {
                value.fault(fmt::format("`{}` can only be `true`; leave it out instead", key));
            } else if (value) {
                require(question);
            }
        }
    }

    void read_calls(yaml::Fields& fields) {
        const Strings outside = names_in(only_beside(fields, "outside", "calls"));
        if (const yaml::Value value = fields.optional("calls")) {
            require(ask_calls, names_in(value), outside);
        }
        if (const yaml::Value value = fields.optional("calls_never")) {
            forbid(ask_calls_never, names_in(value));
        }
        for (const std::string& name : names_in(fields.optional("tries"))) {
            require(ask_tries, name);
        }
    }

    void read_variables_and_comments(yaml::Fields& fields) {
        const yaml::Value start = only_beside(fields, "start", "integers");
        const auto first = start ? std::optional(start.whole_number()) : std::nullopt;
        if (const yaml::Value value = fields.optional("integers")) {
            require(ask_integers, names_in(value), first);
        }
        const yaml::Value summary = only_beside(fields, "summary_counts", "comments");
        const yaml::Value words = only_beside(fields, "comment_words", "comments");
        if (const yaml::Value value = fields.optional("comments")) {
            require(ask_comments, count_in(value, 1), summary.flag(), count_in(words, 1));
        }
        if (const yaml::Value value = fields.optional("commented")) {
            require(ask_commented, names_in(value));
        }
    }

    /// `recursive:` holds questions, which some one recursive subprogram must pass.
    void read_recursive(const yaml::Value& map, const Scope& scope) {
        for (const char* key : {"subprogram", "in"}) {
            if (const yaml::Value place = map.at(key)) {
                place.fault(fmt::format("put `{}` beside `recursive`, and not under it", key));
            }
        }
        require(ask_recursive, SourceCheck(map, scope).questions_);
    }

    std::string subprogram_;
    std::string class_;
    bool main_only_ = false;
    bool positive_ = false;
    std::vector<SourceQuestion> questions_;
};

}  // namespace

CheckPointer read_source(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<SourceCheck>(fields.required("source"), scope);
}

}  // namespace grader::check
