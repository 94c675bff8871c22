#include "grader/rubric/sections.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/hash.hpp"
#include "grader/check/needs.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/call/judge.hpp"
#include "grader/kinds/registry.hpp"
#include "grader/rubric/precedents.hpp"

namespace grader::rubric {
namespace {

bool holds_key(const yaml::Value& value, std::string_view key) {
    if (!value.is_map() && !value.is_list()) {
        return false;
    }
    return std::ranges::any_of(
        value.is_map() ? value.entries() : value.items(),
        [&](const yaml::Value& inner) { return inner.name() == key || holds_key(inner, key); });
}

class SectionReader {
public:
    explicit SectionReader(Rubric& rubric) : rubric_(rubric) {}

    bool marks_known = true;
    Precedents precedents;

    void read_section(const yaml::Value& value, const check::Scope& outer, std::string basis) {
        yaml::Fields fields(value);
        Scheme::Section section{unique_id(fields.required("id"), section_lines_)};
        section.title = fields.optional("title").text(section.id);
        const check::Scope scope{outer.context, check::read_setup(fields, outer.setup)};
        const yaml::Value gate = fields.optional("attempted");
        const check::CheckPointer attempted = gate ? check::read_check(gate, scope) : nullptr;
        for (const char* key : {"limits", "files", "args", "chance", "attempted"}) {
            basis += value.at(key).canonical();
        }
        basis += value.document().take_dependencies();

        const yaml::Value list = fields.required("criteria");
        for (const yaml::Value& item : list.items()) {
            const auto& tables = scope.context.part<check::CallJudges>()->all;
            const auto tables_before = std::ssize(tables);
            Criterion criterion = read_criterion(item, scope);
            criterion.tables.assign(tables.begin() + tables_before, tables.end());
            criterion.is_batch = static_cast<bool>(item.at("stdout"));
            criterion.section = section.id;
            criterion.attempted = attempted;
            criterion.basis =
                fingerprint(basis + item.canonical() + item.document().take_dependencies());
            if (holds_key(item, "once") || holds_key(item, "call")) {
                linked_.push_back(rubric_.criteria.size());
            }
            if (holds_key(item, "needs")) {
                criterion.basis = fingerprint(criterion.basis + earlier_bases_);
            }
            earlier_bases_ += criterion.basis;
            earlier_.ids.push_back(criterion.about.id);
            rubric_.context.keep(std::make_shared<const check::EarlierCriteria>(earlier_));
            section.criteria.push_back(criterion.about);
            rubric_.criteria.push_back(std::move(criterion));
        }
        if (section.criteria.empty()) {
            marks_known = false;
            list.fault("this section has no criteria; add one, or remove the section");
        }
        rubric_.scheme.sections.push_back(std::move(section));
    }

    /// Criteria that share faults through `once`, or whose tables together tell which function is
    /// meant, can only be judged again together.
    void link_bases() {
        std::string all;
        for (const std::size_t index : linked_) {
            all += rubric_.criteria[index].basis;
        }
        for (const std::size_t index : linked_) {
            rubric_.criteria[index].basis = fingerprint(all);
        }
    }

private:
    static std::string unique_id(const yaml::Value& value, std::map<std::string, int>& lines) {
        std::string id = read_id(value);
        const auto [first, fresh] = lines.emplace(id, value.position().line);
        if (!fresh && !id.empty()) {
            value.fault(fmt::format("the id `{}` is already used on line {}; choose another", id,
                                    first->second));
        }
        return id;
    }

    Criterion read_criterion(const yaml::Value& value, const check::Scope& scope) {
        yaml::Fields fields(value);
        Scheme::Criterion about{unique_id(fields.required("id"), criterion_lines_)};
        about.title = fields.optional("title").text(about.id);
        const yaml::Value marks = fields.required("marks");
        about.marks = marks.number(-1);
        if (about.marks < 0 || about.marks > 1e6) {
            marks_known = false;
            if (marks.is_text() && parse_number(marks.text())) {
                marks.fault("`marks` must be from 0 to 1000000");
            }
        }
        about.hint = fields.optional("hint").text();
        about.hidden = fields.optional("hidden").flag();
        if (const yaml::Value decided = fields.optional("decided")) {
            precedents.by_criterion[about.id] = read_precedents(decided);
        }
        check::Scope inner = scope;
        inner.hidden = about.hidden;
        return {.about = about,
                .place = value.document().place(value.position()),
                .check = check::read_check(fields, inner),
                .partial = fields.optional("partial").flag(rubric_.partial)};
    }

    Rubric& rubric_;
    std::map<std::string, int> section_lines_;
    std::map<std::string, int> criterion_lines_;
    std::vector<std::size_t> linked_;
    check::EarlierCriteria earlier_;
    std::string earlier_bases_;
};

}  // namespace

std::string read_id(const yaml::Value& value) {
    std::string id = value.text();
    const bool plain = std::ranges::none_of(id, [](unsigned char byte) { return byte < ' '; });
    if (value.is_text() && (trim(id).empty() || id.size() > 200 || !plain)) {
        value.fault("an id must be a short name on one line, such as `adds-two`");
    }
    return id;
}

bool read_sections(const yaml::Value& list, const check::Scope& scope,
                   const std::string& common_basis, Rubric& rubric) {
    SectionReader reader(rubric);
    for (const yaml::Value& item : list.items()) {
        reader.read_section(item, scope, common_basis);
    }
    reader.link_bases();
    rubric.context.keep(std::make_shared<const Precedents>(std::move(reader.precedents)));
    if (list.items().empty()) {
        list.fault("there are no sections; add one, with its criteria");
        return false;
    }
    return reader.marks_known;
}

}  // namespace grader::rubric
