#include "grader/check/code/subprograms.hpp"
#include "grader/check/code/classes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/syntax/resolver.hpp"

namespace grader::check {
namespace {

using Listed = std::vector<syntax::WantedSubprogram>;

const Listed& listed_in(const Context& context) {
    static const Listed none;
    const auto* listed = context.part<Listed>();
    return listed == nullptr ? none : *listed;
}

}  // namespace

void read_subprograms(const yaml::Value& value, Context& context) {
    Listed listed;
    for (const yaml::Value& entry : value.entries()) {
        yaml::Fields fields(entry);
        syntax::WantedSubprogram wanted{entry.name(), fields.optional("also").texts()};
        for (const yaml::Value& phrase : fields.optional("prints").items()) {
            wanted.prints.push_back(text::reduce(replace_all(phrase.text(), "-", " ")));
            if (wanted.prints.back().empty()) {
                phrase.fault("a phrase under `prints` needs at least one word");
            }
        }
        listed.push_back(std::move(wanted));
    }
    context.keep(std::make_shared<const Listed>(std::move(listed)));
}

const syntax::Subprogram* find_subprogram(const Context& context, const syntax::Outline& outline,
                                          const std::string& name) {
    return syntax::resolve_subprogram({&outline}, name, listed_in(context));
}

FoundSubprogram find_subprogram(Answer& answer, const std::string& name) {
    return answer.shared<FoundSubprogram>(name, [&] {
        std::vector<const syntax::Outline*> outlines;
        for (const SourceFile& file : source_files(answer)) {
            outlines.push_back(&file.outline);
        }
        FoundSubprogram found{
            nullptr, syntax::resolve_subprogram(outlines, name, listed_in(answer.context()))};
        if (const std::string seen = found ? "" : by_behaviour(answer, "", name); !seen.empty()) {
            found.subprogram = syntax::resolve_subprogram(outlines, seen, {});
        }
        for (const SourceFile& file : source_files(answer)) {
            if (found && file.outline.tree().root().contains(found.subprogram->node)) {
                found.file = &file;
            }
        }
        // Where `wrongTurn` is the usual way to write `wrong_turn`, it needs no remark.
        if (found && found.subprogram->name != name &&
            (found.file->outline.tree().table().names_have_underscores ||
             syntax::words_of_name(found.subprogram->name) != syntax::words_of_name(name))) {
            answer.note(fmt::format("Your `{}` was marked as `{}`.",
                                    shorten(found.subprogram->name, 80), name));
        }
        return found;
    });
}

FoundSubprogram find_even_stub(Answer& answer, const std::string& name) {
    if (const FoundSubprogram found = find_subprogram(answer, name)) {
        return found;
    }
    for (const SourceFile& file : source_files(answer)) {
        if (const syntax::Subprogram* stub =
                syntax::resolve(file.outline.subprograms(), {name}, syntax::by_spelling).front();
            stub != nullptr && stub->is_stub) {
            return {&file, stub};
        }
    }
    return {};
}

Strings listed_subprograms(const Context& context) {
    Strings names;
    std::ranges::transform(listed_in(context), std::back_inserter(names),
                           &syntax::WantedSubprogram::name);
    return names;
}

}  // namespace grader::check
