#include "grader/kinds/style/style.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/check/code/files.hpp"
#include "grader/check/packages.hpp"
#include "grader/languages/common/linter.hpp"
#include "grader/languages/registry.hpp"
#include "grader/program/code.hpp"

namespace grader::check {
namespace {

using languages::Linter;
using languages::StyleRemark;

constexpr std::size_t remarks_shown = 30;

languages::StyleRules read_style_rules(const yaml::Value& value) {
    if (value.is_map()) {
        return {{}, value.content()};
    }
    if (value.is_text() && value.text() == "true") {
        return {};
    }
    for (const yaml::Value& item : value.items()) {
        if (item.is_text() &&
            (!syntax::matches(item.text(), R"([\w.*-]+)") || item.text() == "false")) {
            item.fault("give `true`, a list of this linter's rules, or `{file: PATH}`");
        }
    }
    return {value.texts(), {}};
}

class StyleCheck : public Check {
public:
    StyleCheck(const yaml::Value& value, const Context& context) {
        if (value.is_text()) {
            if (!value.flag(true)) {
                value.fault("`style: false` asks nothing; remove it");
            }
        } else {
            read_keys(value);
        }
        for (const languages::Language* language :
             context.languages.empty() ? languages::all_languages() : context.languages) {
            if (const Linter* linter = linter_for(*language)) {
                context.part<Packages>()->names.insert(linter->tool().package);
            }
        }
    }

    Finding judge(Answer& answer) const override {
        const Linter* linter = linter_for(answer.language());
        Files code;
        for (const SourceFile& file : source_files(answer)) {
            code.push_back({file.path, file.outline.tree().text()});
        }
        if (linter == nullptr || code.empty()) {
            return Finding::cannot_tell({fmt::format("No linter here reads this {} code.",
                                                     answer.language().title())})
                .named("linter");
        }
        linter->tool().require();
        const languages::StyleRules rules =
            rules_.contains(linter) ? rules_.at(linter) : languages::StyleRules();
        auto remarks = answer.shared<std::optional<std::vector<StyleRemark>>>(
            linter->tool().title + join(rules.names, ",") + rules.settings.value_or(""),
            [&] { return linter->examine(answer.sandbox(), code, rules); });
        if (!remarks) {
            return answer.obstacle().value_or(
                Finding::cannot_tell({linter->tool().title + " cannot read your code."})
                    .named("linter"));
        }
        std::erase_if(*remarks,
                      [&](const StyleRemark& one) { return is_among(one.rule, ignored_); });
        if (std::ssize(*remarks) > at_most_) {
            return Finding::no(Proof::quoted_line(), evidence_of(*remarks, code, *linter),
                               {Fault::Kind::wrong});
        }
        return program::lines_of_code(answer.language(), answer.sources()) < least_lines_
                   ? Finding::cannot_tell({"There is too little code to show its style."})
                         .named("short")
                   : Finding::yes();
    }

private:
    void read_keys(const yaml::Value& map) {
        yaml::Fields fields(map);
        for (const auto& [key, number] :
             {std::pair("at_most", &at_most_), std::pair("lines", &least_lines_)}) {
            const yaml::Value value = fields.optional(key);
            *number = value.whole_number(*number);
            if (*number < 0) {
                value.fault(fmt::format("`{}` must be 0 or more", key));
            }
        }
        ignored_ = fields.optional("ignore").texts();
        for (const languages::Language* language : languages::all_languages()) {
            int named = 0;
            for (const Linter* linter : language->linters()) {
                if (const yaml::Value value = fields.optional(lower(linter->tool().title))) {
                    rules_[linter] = read_style_rules(value);
                    if (++named > 1) {
                        value.fault(
                            "name one linter for a language; for two, list two `style` checks "
                            "under `all`");
                    }
                }
            }
        }
    }

    const Linter* linter_for(const languages::Language& language) const {
        const std::vector<const Linter*> all = language.linters();
        const auto named =
            std::ranges::find_if(all, [&](const Linter* one) { return rules_.contains(one); });
        return named != all.end() ? *named : (all.empty() ? nullptr : all.front());
    }

    Evidence evidence_of(std::vector<StyleRemark> remarks, const Files& code,
                         const Linter& linter) const {
        std::ranges::stable_sort(
            remarks, {}, [](const StyleRemark& one) { return std::tie(one.file, one.line); });
        Evidence evidence{
            fmt::format("{} found {} in your code{}.", linter.tool().title,
                        counted(static_cast<double>(remarks.size()), "point") + " of style",
                        at_most_ == 0 ? "" : fmt::format("; up to {} would be allowed", at_most_))};
        const languages::Sources sources{code, code.front().path};
        for (std::size_t index = 0; index < std::min(remarks.size(), remarks_shown); ++index) {
            const StyleRemark& one = remarks[index];
            const auto line = languages::source_line(sources, one.file, std::max(one.line, 1));
            evidence.source = evidence.source ? evidence.source : line;
            evidence.report +=
                fmt::format("{}:{}: {} [{}]\n    {}\n", one.file, one.line, shorten(one.text, 200),
                            one.rule, line ? trim(line->text) : "");
        }
        return evidence;
    }

    long at_most_ = 0;
    long least_lines_ = 5;
    Strings ignored_;
    std::map<const Linter*, languages::StyleRules> rules_;
};

}  // namespace

CheckPointer read_style(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<StyleCheck>(fields.required("style"), scope.context);
}

}  // namespace grader::check
