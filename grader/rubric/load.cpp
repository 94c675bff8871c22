#include "grader/rubric/load.hpp"

#include <fmt/core.h>

#include <cmath>

#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/check/class_memory.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/dialogue/transcript.hpp"
#include "grader/kinds/registry.hpp"
#include "grader/languages/registry.hpp"
#include "grader/program/mend/slip.hpp"
#include "grader/rubric/fixed.hpp"
#include "grader/rubric/sections.hpp"

namespace grader::rubric {
namespace {

const languages::Language* read_language(const std::string& name, const yaml::Value& where) {
    const languages::Language* found = languages::find_language(name);
    if (found == nullptr) {
        Strings names;
        for (const languages::Language* language : languages::all_languages()) {
            names.push_back(language->name());
        }
        where.fault_unknown("language", name, names);
    }
    return found;
}

void read_languages(yaml::Fields& fields, check::Context& context) {
    for (const yaml::Value& item : fields.optional("languages").items()) {
        if (const languages::Language* language = read_language(item.text(), item)) {
            context.languages.push_back(language);
        }
    }
    for (const yaml::Value& entry : fields.optional("flags").entries()) {
        Strings flags = entry.is_text() ? split(entry.text(), ' ') : entry.texts();
        std::erase(flags, "");
        if (const languages::Language* language = read_language(entry.name(), entry)) {
            context.flags[language->name()] = std::move(flags);
        }
    }
}

check::Setup read_context(yaml::Fields& fields, Rubric& rubric) {
    check::Context& context = rubric.context;
    check::Setup defaults;
    defaults.limits.skip_pauses = fields.optional("skip_pauses").flag(true);
    if (!defaults.limits.skip_pauses) {
        defaults.limits.idle_seconds *= 2;
    }
    check::Setup setup = check::read_setup(fields, defaults);
    context.limits = setup.limits;
    context.files = setup.files;
    read_languages(fields, context);
    context.private_paths.push_back(fs::absolute(rubric.file).parent_path());
    for (const yaml::Value& item : fields.optional("reference").items()) {
        context.references.push_back(check::read_program(item));
        context.private_paths.push_back(item.path());
    }
    context.keep(std::make_shared<const check::ClassMemory>());
    check::read_shared_keys(fields, context);
    return setup;
}

/// Every top-level key that can change a verdict.
std::string common_basis(const yaml::Value& root) {
    const Strings harmless{"title",   "total",    "advice", "transcripts",
                           "answers", "sections", "fixed"};
    std::string basis = root.document().take_dependencies();
    for (const yaml::Value& entry : root.entries()) {
        if (!is_among(entry.name(), harmless)) {
            basis += entry.name() + entry.canonical();
        }
    }
    return fingerprint(basis);
}

void read_total(const yaml::Value& value, bool marks_known, Rubric& rubric) {
    double sum = 0;
    for (const Criterion& criterion : rubric.criteria) {
        sum += criterion.about.marks;
    }
    rubric.scheme.total = value.number(sum);
    if (marks_known && std::abs(rubric.scheme.total - sum) > 1e-6) {
        value.fault(
            fmt::format("`total` is {}, but the marks add up to {}; change one or the other",
                        format_number(rubric.scheme.total), format_number(sum)));
    }
}

Strings read_criterion_ids(const yaml::Value& list, const Rubric& rubric) {
    Strings known;
    for (const Criterion& criterion : rubric.criteria) {
        known.push_back(criterion.about.id);
    }
    for (const yaml::Value& item : list.items()) {
        if (!is_among(item.text(), known)) {
            item.fault_unknown("criterion", item.text(), known);
        }
    }
    return list.texts();
}

void read_mending(const yaml::Value& value, Rubric& rubric) {
    rubric.mend = value.is_map() || value.flag();
    if (value.is_map()) {
        yaml::Fields fields(value);
        const yaml::Value most = fields.optional("at_most");
        rubric.most_faulty_lines = most.whole_number(rubric.most_faulty_lines);
        if (rubric.most_faulty_lines < 0 || rubric.most_faulty_lines > 20) {
            most.fault("`at_most` must be from 0 to 20");
        }
        for (const yaml::Value& entry : fields.optional("charge").entries()) {
            const Strings kinds(mend::slip_kinds.begin(), mend::slip_kinds.end());
            if (!is_among(entry.name(), kinds)) {
                entry.fault_unknown("kind of slip", entry.name(), kinds);
            }
            read_criterion_ids(entry, rubric);
            rubric.mend_charges[entry.name()] = entry.text();
        }
    }
}

Repairing read_repairing(const yaml::Value& value) {
    if (!value.is_map()) {
        return {.effort = value.flag(true) ? 1.0 : 0.0};
    }
    yaml::Fields fields(value);
    const yaml::Value effort = fields.optional("effort");
    const Repairing repairing{effort.number(1), fields.optional("show").flag(),
                              fields.optional("follow_through").flag(true)};
    if (repairing.effort < 0 || repairing.effort > 20) {
        effort.fault("`effort` must be from 0 to 20; 1 is the usual number of tries");
    }
    return repairing;
}

std::optional<SecondLook> read_second_look(const yaml::Value& value) {
    SecondLook look;
    if (!value.is_map()) {
        return value.flag(true) ? std::optional(look) : std::nullopt;
    }
    yaml::Fields fields(value);
    if (const yaml::Value losing = fields.optional("losing")) {
        const std::string text = losing.text();
        const double percent = parse_number(text.substr(0, text.rfind('%'))).value_or(-1);
        if (!text.ends_with('%') || percent < 0 || percent > 100) {
            losing.fault("`losing` must be a share of the total, such as `50%`");
        }
        look.losing = percent / 100;
    }
    const yaml::Value lines = fields.optional("lines");
    look.lines = lines.whole_number(look.lines);
    if (look.lines < 1) {
        lines.fault("`lines` must be 1 or more");
    }
    return look;
}

Fixed read_fixed(const yaml::Value& list) {
    Fixed fixed;
    for (const yaml::Value& item : list.items()) {
        fixed.aspects.push_back(
            item.one_of({"wording", "layout", "names", "order", "questions", "structure"}));
    }
    return fixed;
}

KnownAnswer read_known_answer(const yaml::Value& value, const Rubric& rubric) {
    yaml::Fields fields(value);
    KnownAnswer known{value.document().place(value.position()),
                      check::read_program(fields.required("path"))};
    if (const yaml::Value total = fields.optional("total")) {
        known.total = total.number();
    }
    if (const yaml::Value lost = fields.optional("lost")) {
        known.lost = read_criterion_ids(lost, rubric);
    }
    known.review = read_criterion_ids(fields.optional("review"), rubric);
    if (!known.total && !known.lost) {
        fields.missing({"total", "lost"},
                       "say what this answer should get, with `total` or `lost`");
    }
    return known;
}

void read_rubric(const yaml::Value& root, Rubric& rubric) {
    yaml::Fields fields(root);
    if (const yaml::Value format = fields.required("format"); format.whole_number(1) != 1) {
        format.fault("this grader reads `format: 1`; for a later format, install a later grader");
    }
    Scheme& scheme = rubric.scheme;
    scheme.id = read_id(fields.required("id"));
    scheme.title = fields.optional("title").text(scheme.id);
    const check::Scope scope{rubric.context, read_context(fields, rubric)};
    rubric.partial = fields.optional("partial").flag();
    rubric.repairing = read_repairing(fields.optional("repair"));
    const bool marks_known =
        read_sections(fields.required("sections"), scope, common_basis(root), rubric);
    read_total(fields.required("total"), marks_known, rubric);
    read_mending(fields.optional("mend"), rubric);
    rubric.second_look = read_second_look(fields.optional("second_look"));
    rubric.context.keep(std::make_shared<const Fixed>(read_fixed(fields.optional("fixed"))));
    if (const yaml::Value value = fields.optional("advice")) {
        yaml::Fields advice(value);
        scheme.advice = {advice.required("below").number(), advice.required("text").text()};
    }
    for (const yaml::Value& item : fields.optional("transcripts").items()) {
        rubric.transcripts.push_back({item.document().place(item.position()),
                                      check::transcript_check(item.content(), scope.setup)});
    }
    for (const yaml::Value& item : fields.optional("answers").items()) {
        rubric.known_answers.push_back(read_known_answer(item, rubric));
    }
    std::string version = root.canonical();
    for (const Criterion& criterion : rubric.criteria) {
        version += criterion.basis;
    }
    scheme.version = fingerprint(version);
}

}  // namespace

std::unique_ptr<const Rubric> load(const fs::path& file) {
    yaml::Document document(file);
    auto rubric = std::make_unique<Rubric>();
    rubric->file = file;
    const yaml::Value root(document, &document.root(), "rubric");
    if (root.is_map()) {
        read_rubric(root, *rubric);
    } else {
        root.fault("this is not a rubric, which starts `format: 1`; `grader new FOLDER` makes one");
    }
    document.throw_faults();
    return rubric;
}

}  // namespace grader::rubric
