#include "grader/kinds/scenario/bench.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/check/code/classes.hpp"
#include "grader/check/mishap.hpp"
#include "grader/check/salvage.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/program/turn_count.hpp"
#include "grader/syntax/members.hpp"
#include "grader/text/escapes.hpp"

namespace grader::check::scenario {
namespace {

Strings classes_in(const SourceFile& file) {
    Strings names;
    for (const syntax::Node& node :
         file.outline.tree().root().find({syntax::Role::class_definition})) {
        const syntax::Node name = node.part(syntax::Part::name);
        if (const syntax::Node given = name ? name : node.parent().part(syntax::Part::target);
            given && node.part(syntax::Part::body)) {
            names.emplace_back(given.text());
        }
    }
    return names;
}

Finding out_of_reach(const std::string& reason) {
    return Finding::cannot_tell({"The grader could not try your classes by themselves, because " +
                                 reason +
                                 ". That need not be a mistake, so a teacher will mark it."})
        .named("no objects");
}

}  // namespace

Bench::Bench(Answer& answer, const Setup& setup, bool with_functions) : answer_(answer) {
    const languages::Harness* harness = answer.language().harness();
    if (harness == nullptr || harness->object_traits() == nullptr || source_files(answer).empty()) {
        obstacle_ = Finding::cannot_tell({"The grader cannot make objects in this " +
                                          answer.language().title() + " program."})
                        .named("no objects");
        return;
    }
    find_files();
    for (const SourceFile* file : files_) {
        std::ranges::move(syntax::classes_of(file->outline), std::back_inserter(written_));
    }
    obstacle_ = build(with_functions);
    if (obstacle_) {
        return;
    }
    start(setup);
    const Response listed = ask("classes");
    if (!listed.is_plain() || listed.values.size() != 2) {
        obstacle_ = out_of_reach("the code around them stops them from being loaded");
        return;
    }
    for (languages::LoadedClass& one : languages::read_loaded_classes(listed.values.front())) {
        const auto same = std::ranges::find(classes_, one.name, &languages::LoadedClass::name);
        if (same == classes_.end()) {
            classes_.push_back(std::move(one));
        } else if (one.name.empty()) {
            std::ranges::move(one.members, std::back_inserter(same->members));
        }
    }
    if (const std::string& report = listed.values.back().text; !report.empty()) {
        unloaded_ = describe_crash(answer.language().explain_crash(report, answer.sources()));
    }
}

/// The program's files, and any other that has a class which they lack: a class need not be used.
void Bench::find_files() {
    const languages::Language& language = answer_.language();
    Strings classes;
    for (const SourceFile& file : source_files(answer_)) {
        files_.push_back(&file);
        searched_.push_back(file.path);
        append(classes, classes_in(file));
    }
    Files others = answer_.sources().files;
    std::ranges::stable_sort(
        others, {}, [](const File& file) { return languages::looks_set_aside(file.path); });
    constexpr std::size_t most_other_files = 40;
    for (const File& file : others) {
        const bool is_code =
            languages::is_written_in(file, language) ||
            is_among(languages::extension_of(file.path), language.header_extensions());
        if (!is_code || is_among(file.path, searched_) || other_files_.size() == most_other_files) {
            continue;
        }
        syntax::Tree tree(*language.syntax(), file.content);
        if (syntax::is_unwieldy(tree)) {
            continue;
        }
        other_files_.push_back(
            std::make_unique<SourceFile>(SourceFile{file.path, syntax::Outline(std::move(tree))}));
        searched_.push_back(file.path);
        const Strings own = classes_in(*other_files_.back());
        if (std::ranges::any_of(
                own, [&](const std::string& name) { return !is_among(name, classes); })) {
            files_.push_back(other_files_.back().get());
            append(classes, own);
        }
    }
}

std::optional<Finding> Bench::build(bool with_functions) {
    constexpr std::size_t most_cuts = 7;
    const languages::Harness& harness = *answer_.language().harness();
    const bool is_compiled = !traits().throwing.empty();
    if (auto obstacle = !is_compiled || loses_all_unbuilt(answer_.context()) ? answer_.obstacle()
                                                                             : std::nullopt) {
        return obstacle;
    }
    languages::Subjects subjects{.functions = with_functions};
    for (const SourceFile* file : files_) {
        subjects.files.push_back(file->path);
        std::ranges::copy_if(
            classes_in(*file), std::back_inserter(subjects.classes),
            [&](const std::string& name) { return !is_among(name, subjects.classes); });
    }
    for (bool goes_on = true; goes_on;) {
        const languages::Harnessed copy =
            harness.holding(with_cuts(answer_.sources(), cuts_), subjects);
        const program::Variant variant = answer_.variant().with(copy.sources, copy.flags);
        if (variant.builds()) {
            program_ = variant.build().program;
            append(program_.command, copy.arguments);
            return std::nullopt;
        }
        goes_on = is_compiled && cuts_.size() < most_cuts && cut_out(variant.build());
    }
    // Only an error that the program has without our harness is the student's.
    const std::optional<Finding> own = answer_.obstacle();
    const bool lacks_only_main =
        own && !own->evidence.source &&
        !answer_.language().has_entry_point(answer_.sources().main().content);
    return own && !lacks_only_main ? *own : out_of_reach("they use more than its harness knows");
}

/// False if nothing of the student's is to blame.
bool Bench::cut_out(const languages::Build& failed) {
    // A linker names no line, and what it misses is most often wanted by the demonstration.
    const SourceLine line =
        failed.evidence.source.value_or(SourceLine{answer_.sources().main_file});
    const auto file = std::ranges::find(files_, line.file, &SourceFile::path);
    std::optional<Cut> cut =
        file == files_.end() ? std::nullopt : next_cut(**file, line.number, cuts_, traits());
    if (!cut) {
        return false;
    }
    // A program that builds as it is has failed through the harness, or in a file that it never
    // uses.
    const bool is_ours = line.file == answer_.sources().main_file && answer_.variant().builds();
    const auto cause =
        std::ranges::find_if(cuts_, [&](const Cut& one) { return one.is_missed_by(line); });
    if (cause != cuts_.end()) {
        cut->reason = cause->reason.is_no()
                          ? cause->reason.in_doubt(
                                "That keeps other code from compiling, so a teacher will mark it.")
                          : cause->reason;
    } else if (failed.outcome == languages::Build::Outcome::faulty && !is_ours) {
        cut->reason = Finding::no(Proof::build(), failed.evidence,
                                  {Fault::Kind::build, "build", failed.evidence.source});
    } else {
        cut->reason = Finding::cannot_tell(failed.evidence).named("build");
    }
    cuts_.push_back(std::move(*cut));
    return true;
}

const languages::LoadedClass* Bench::class_called(const std::string& name) const {
    const auto found = std::ranges::find(classes_, name, &languages::LoadedClass::name);
    return found == classes_.end() ? nullptr : &*found;
}

Finding Bench::without_class(const std::string& name) const {
    std::vector<const SourceFile*> all;
    std::ranges::transform(source_files(answer_), std::back_inserter(all),
                           [](const SourceFile& file) { return &file; });
    std::ranges::transform(other_files_, std::back_inserter(all),
                           [](const auto& file) { return file.get(); });
    for (const SourceFile* file : all) {
        for (const std::string& written : classes_in(*file)) {
            if (class_called(written) == nullptr &&
                syntax::member_closeness(written, names_of_class(answer_.context(), name)) >=
                    syntax::Closeness::within) {
                const auto cut = std::ranges::find_if(
                    cuts_, [&](const Cut& one) { return one.file == file && !one.is_body(); });
                return cut != cuts_.end()
                           ? cut->reason
                           : unloaded_.value_or(
                                 out_of_reach("`" + written + "` cannot be reached from outside"));
            }
        }
        if (file->outline.subprogram(name) != nullptr &&
            file->outline.subprogram(name)->owner.empty()) {
            return out_of_reach("`" + name + "` is a function");
        }
        if (file->outline.tree().root().has_error() && (unloaded_ || !cuts_.empty())) {
            return unloaded_ ? *unloaded_ : cuts_.front().reason;
        }
    }
    return Finding::no(answer_.searched(searched_), {"There is no class `" + name + "`."},
                       Fault::absent("class " + name));
}

FoundSubprogram Bench::definition(const std::string& type, const std::string& member) const {
    Strings owners{type};
    if (const languages::LoadedClass* loaded = class_called(type)) {
        append(owners, loaded->ancestors);
    }
    for (const std::string& owner : owners) {
        for (const SourceFile* file : files_) {
            for (const syntax::Subprogram& one : file->outline.subprograms()) {
                if (one.owner == owner &&
                    (member.empty() ? one.is_constructor : one.name == member)) {
                    return {file, &one};
                }
            }
        }
    }
    return {};
}

bool Bench::has_field(const std::string& type, const std::string& name) const {
    return std::ranges::any_of(files_, [&](const SourceFile* file) {
        return std::ranges::any_of(file->outline.variables(), [&](const syntax::Variable& one) {
            return one.owner == type && one.scope == syntax::Variable::Scope::field &&
                   syntax::member_closeness(one.name, names_of_member(answer_.context(), name)) >=
                       syntax::Closeness::spelling;
        });
    });
}

bool Bench::is_abstract(const std::string& type) const {
    const auto found = std::ranges::find(written_, type, &syntax::Class::name);
    return found != written_.end() && found->is_abstract;
}

bool Bench::only_hides(const std::string& type, const std::string& method) const {
    const auto found = std::ranges::find(written_, type, &syntax::Class::name);
    return found != written_.end() &&
           std::ranges::any_of(found->members, [&](const syntax::Member& one) {
               return one.name == method && one.hides && one.parameters.empty();
           });
}

std::optional<Finding> Bench::why_left_out(const FoundSubprogram& code) const {
    const auto cut = std::ranges::find_if(cuts_, [&](const Cut& one) {
        return one.file == code.file && one.edit.begin <= code.subprogram->begin &&
               code.subprogram->end <= one.edit.end;
    });
    return cut == cuts_.end() ? std::nullopt : std::optional(cut->reason);
}

void Bench::start(const Setup& setup) {
    limits_ = setup.limits;
    turn_ = answer_.sandbox().start(answer_.run_of(program_, setup));
}

Response Bench::ask(const std::string& verb, const languages::Value& target,
                    const std::string& name, const Values& arguments, const Strings& typed) {
    using languages::Value;
    constexpr std::size_t longest_line = 4000;
    Value request{
        Value::Kind::list, "", {{Value::Kind::string, verb}, target, {Value::Kind::string, name}}};
    request.items.insert(request.items.end(), arguments.begin(), arguments.end());
    Strings lines{languages::to_wire(request)};
    Response response{Values(1)};
    if (lines.front().size() > longest_line) {
        response.unable = "its arguments are too long";
        return response;
    }
    append(lines, typed);
    std::optional<languages::ObjectReply> reply;
    for (auto line = lines.begin(); line != lines.end() && !reply && turn_.waits(); ++line) {
        turn_ = answer_.sandbox().reply({*line});
        program::TurnCount::add(answer_.sandbox(), turn_);
        response.printed += text::plain_text(turn_.output);
        reply = languages::read_object_reply(turn_.channel);
    }
    if (!reply) {
        response.ending =
            answer_.mishap(turn_, limits_)
                .value_or(Finding::cannot_tell(
                    {turn_.waits() ? "It asks for input, so a teacher will mark it."
                                   : "It ended the program, so a teacher will mark it."}));
        turn_ = {};
    } else if (reply->kind == languages::ObjectReply::Kind::unable) {
        response.unable = shorten(reply->values.front().text, 200);
    } else if (const Cut* cut = cut_behind(reply->values.back().text, cuts_)) {
        response.ending = cut->reason;
    } else if (reply->kind == languages::ObjectReply::Kind::raised) {
        response.raised = {
            {}, answer_.language().explain_crash(reply->values.back().text, answer_.sources())};
        std::ranges::transform(reply->values.front().items,
                               std::back_inserter(response.raised->types), &Value::text);
    } else {
        response.values = std::move(reply->values);
    }
    return response;
}

}  // namespace grader::check::scenario
