#include "grader/authoring/propose/session.hpp"

#include <fmt/core.h>

#include "grader/authoring/draft.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/check/chance.hpp"
#include "grader/languages/detect.hpp"
#include "grader/languages/registry.hpp"

namespace grader::authoring::proposing {
namespace {

check::Answer model_in(const check::Context& context, sandbox::Sandbox& sandbox,
                       const Submission& model) {
    languages::Detection found = languages::detect(model, {});
    if (found.outcome != languages::Detection::Outcome::found) {
        throw InputError("Give a program as the model answer. " + found.message);
    }
    return {context, sandbox, *found.language, std::move(found.sources)};
}

}  // namespace

Session::Session(const Submission& model, const Files& data)
    : sandbox_(context_.view()),
      model_(model_in(context_, sandbox_, model)),
      setup_{.files = data} {
    if (const auto empty = languages::sample_program(model_.language(), "Empty")) {
        empty_ = model_in(context_, sandbox_, {empty->path, empty->path, {*empty}}).variant();
    }
}

check::Answer& Session::announcing(const Code& code) {
    if (!announcing_) {
        program::Variant copy = model_.variant();
        for (const auto& [path, edits] : code.announcements) {
            copy = copy.with_edits(path, edits);
        }
        announcing_.emplace(context_,
                            copy.builds() || !model_.variant().builds() ? copy : model_.variant());
    }
    return *announcing_;
}

check::Finding Session::finding_on(const program::Variant& program, const Part& part,
                                   const std::vector<Proposal::Entry>& entries) {
    Files files;
    Strings paths;
    for (const File& file : setup_.files) {
        files.push_back({"data/" + file.path, file.content});
        paths.push_back(scalar(files.back().path));
    }
    const std::string text = fmt::format(
        "format: 1\nid: draft\ntotal: 1\n{}{}sections:\n- id: draft\n  criteria:\n"
        "  - id: check\n    marks: 1\n{}",
        paths.empty() ? "" : "files: " + flow_list(paths) + "\n", top_keys_of(entries),
        indented(keys_of({part}), 4));
    const auto [known, is_new] = findings_.try_emplace({&program, text});
    if (is_new) {
        files.push_back({rubric_name, text});
        try {
            const auto rubric = load_draft(files);
            check::Answer answer(rubric->context, program);
            known->second = rubric->criteria.front().check->judge(answer);
        } catch (const InputError& error) {
            // The place is in a file that nobody sees.
            const std::string fault = lines_of(error.what()).front();
            known->second = check::Finding::cannot_tell({fault.substr(fault.find(": ") + 2)});
        } catch (const GraderFault&) {
            findings_.erase(known);
            throw;
        }
    }
    return known->second;
}

bool Session::rests_on_luck(const Part& part) {
    static const RE2 outcome(
        R"(^(says: (won|lost|drawn|right|wrong|too_|something)|shows: .*\d|shows: [^{]|changes|rows|masked))");
    const chance::Dialect* dialect = model_.language().chance();
    const bool is_chosen =
        std::ranges::any_of(part.keys, [](auto& key) { return key.starts_with("chance: "); });
    return dialect != nullptr && !is_chosen &&
           (std::ranges::any_of(part.keys, [](auto& key) { return partial_match(key, outcome); }) ||
            (!part.any.empty() && rests_on_luck(part.any.front()))) &&
           chance::uses_chance(check::outlines_of(model_), *dialect);
}

Proposal Session::tried(const Idea& idea) {
    std::vector<Part> kept;
    for (Part part : idea.parts) {
        if (rests_on_luck(part)) {
            if (kept.empty() || idea.is_whole) {
                return {.sentence =
                            "That depends on what your answer draws at random, which the desk "
                            "cannot choose. Check the draw itself, or mark this line by hand."};
            }
            continue;
        }
        const auto finding_of = [&](const Part& one) {
            return finding_on(model_.variant(), one, idea.entries);
        };
        if (std::ranges::any_of(part.any, [&](auto& one) { return finding_of(one).is_yes(); })) {
            kept.push_back(std::move(part));
            continue;
        }
        if (const auto finding = finding_of(part); finding.is_yes()) {
            kept.push_back(std::move(part));
        } else if (kept.empty() || idea.is_whole) {
            return {.sentence = "Your model answer does not pass this check, so try another. " +
                                finding.evidence.message};
        }
    }
    const auto is_idle = [&](const Part& part) {
        return empty_ && finding_on(*empty_, part, idea.entries).is_yes();
    };
    if (std::ranges::all_of(kept, is_idle)) {
        return {.sentence =
                    "A program that does nothing would pass this check, so choose "
                    "something that must be shown or done."};
    }
    const std::string keys = keys_of(kept);
    return {keys, check_in_words(keys, top_keys_of(idea.entries)), idea.entries};
}

std::string top_keys_of(const std::vector<Proposal::Entry>& entries) {
    std::map<std::string, std::string> blocks;
    std::set<std::pair<std::string, std::string>> seen;
    for (const Proposal::Entry& entry : entries) {
        if (seen.emplace(entry.key, entry.name).second) {
            blocks[entry.key] += fmt::format("  {}: {}\n", scalar(entry.name), entry.value);
        }
    }
    std::string text;
    for (const auto& [key, block] : blocks) {
        text += key + ":\n" + block;
    }
    return text;
}

}  // namespace grader::authoring::proposing
