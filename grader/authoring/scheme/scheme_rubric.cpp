#include "grader/authoring/scheme/scheme_rubric.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/authoring/draft.hpp"
#include "grader/authoring/propose/session.hpp"
#include "grader/authoring/recording.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/base/assets.hpp"
#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/kinds/dialogue/transcript.hpp"
#include "grader/kinds/dialogue/transcript_reader.hpp"

namespace grader::authoring {
namespace {

std::string section_text(const std::string& id, const std::string& title, const Strings& criteria) {
    return fmt::format("  - id: {}\n    title: {}\n    criteria:\n{}", scalar(id), scalar(title),
                       indented(join(criteria, ""), 6));
}

std::string criterion_text(const MarkScheme::Line& line, const std::string& check) {
    return fmt::format("- id: {}\n  title: {}\n  marks: {}\n{}", scalar(line.id),
                       scalar(line.title), format_number(line.marks), indented(check, 2));
}

std::string question_for(const MarkScheme::Line& line) {
    constexpr std::size_t longest_question = 700;
    const std::string title = line.title.substr(0, line.title.find_last_not_of(".:;?") + 1);
    const std::string question =
        line.marks == 1 ? fmt::format("Is the mark earned for this: {}?", title)
                        : fmt::format("How many marks are earned for this: {}?", title);
    return std::string(trim(question + " " + shorten(line.details, longest_question)));
}

class SchemeWriter {
public:
    SchemeWriter(const MarkScheme& scheme, Files started, const Proposer* proposer,
                 bool is_to_be_proposed)
        : scheme_(scheme),
          made_{std::move(started), scheme.notes},
          is_to_be_proposed_(is_to_be_proposed) {
        const auto proposals =
            proposer == nullptr ? std::map<std::string, Proposal>{} : proposer->propose(scheme);
        Strings left;
        for (const MarkScheme::Section& section : scheme.sections) {
            Strings criteria;
            for (const MarkScheme::Line& line : section.lines) {
                if (const auto found = proposals.find(line.id); found != proposals.end()) {
                    criteria.push_back(criterion_text(line, found->second.keys));
                    std::ranges::copy(found->second.entries, std::back_inserter(entries_));
                    continue;
                }
                left.push_back(line.id);
                criteria.push_back(criterion_text(
                    line, "review: " + scalar(replace_all(question_for(line), "\n", " ")) + "\n"));
            }
            sections_.push_back(section_text(section.id, section.title, criteria));
        }
        has_proposals_ = !proposals.empty();
        if (proposer != nullptr) {
            made_.notes.push_back(fmt::format(
                "The solution gave a check for {} of {}. Read each against its line.{}",
                proposals.size(), counted(static_cast<double>(scheme.line_count()), "line"),
                left.empty()
                    ? ""
                    : " You mark these by hand, until you give them one: " + in_words(left) + "."));
        }
    }

    SchemeRubric write(const std::string& id) {
        const auto started = made_.files.empty() ? nullptr : load_draft(made_.files);
        const std::string others = started ? take_started_rubric() : "";
        const bool has_reference = started && !started->context.references.empty();
        Strings examples;
        for (std::size_t index = 0; index < scheme_.examples.size(); ++index) {
            if (const std::string text =
                    example(index, has_reference ? &started->context : nullptr, others);
                !text.empty()) {
                examples.push_back(text);
            }
        }
        if (!examples.empty() || !others.empty()) {
            sections_.push_back(
                "  # These checks carry no marks. Move each to the line above that it proves.\n" +
                (examples.empty() ? ""
                                  : section_text(free_id("examples", others),
                                                 "The sheet's examples", examples)) +
                others);
        }
        if (!transcripts_.empty() && !contains(top_keys_, "transcripts:")) {
            top_keys_ += "transcripts: [" + join(transcripts_, ", ") + "]\n";
        }
        if (has_proposals_) {
            top_keys_ += "mend: true   # a small slip costs one mark, not all of them\n" +
                         proposing::top_keys_of(entries_);
        }
        made_.files.push_back(
            {rubric_name,
             fmt::format(fmt::runtime(asset("authoring/assets/new/from_scheme.yaml.in")),
                         fmt::arg("id", scalar(id)),
                         fmt::arg("title", scalar(scheme_.title.empty() ? id : scheme_.title)),
                         fmt::arg("total", format_number(scheme_.total())),
                         fmt::arg("keys", top_keys_)) +
                 join(sections_, "\n")});
        load_draft(made_.files);
        return std::move(made_);
    }

private:
    /// One that neither the scheme nor `others`, a part of a rubric, has.
    std::string free_id(std::string id, const std::string& others = "") const {
        const auto is_taken = [&](const MarkScheme::Section& section) {
            return section.id == id ||
                   std::ranges::count(section.lines, id, &MarkScheme::Line::id) > 0;
        };
        while (std::ranges::any_of(scheme_.sections, is_taken) ||
               contains(others, "- id: " + id + "\n")) {
            id += "-check";
        }
        return id;
    }

    /// Keeps its top-level keys, and returns its sections without their marks. It is edited as
    /// text, so that its comments stay.
    std::string take_started_rubric() {
        static const RE2 replaced(R"((format|id|title|total):.*|# .*`grader.*)");
        static const RE2 marks(R"(^( {8}marks:) \S+)");
        static const RE2 id_line(R"re(( {2}| {6})- id: "?([^"\\]*)"?)re");
        const auto file = std::ranges::find(made_.files, rubric_name, &File::path);
        const Strings lines = lines_of(file->content);
        made_.files.erase(file);
        top_keys_.clear();
        std::string sections;
        bool in_sections = false;
        for (std::string line : lines) {
            std::string indent;
            std::string id;
            if (!line.empty() && line.front() != ' ') {
                in_sections = line == "sections:";
            }
            if (!in_sections) {
                top_keys_ += line.empty() || full_match(line, replaced) ? "" : line + "\n";
            } else if (full_match(line, id_line, &indent, &id)) {
                sections += indent + "- id: " + scalar(free_id(id)) + "\n";
            } else if (line != "sections:") {
                RE2::Replace(&line, marks, R"(\1 0)");
                sections += line + "\n";
            }
        }
        // It may hold only a question to replace, or first checks that the proposals improve on.
        const bool is_idle = contains(sections, "\n        review: ") ||
                             (has_proposals_ && !contains(sections, "\n        transcript: "));
        return is_idle ? "" : sections;
    }

    /// The example's results, in any words; nothing if the reference does not follow it.
    std::string results_of(const std::string& example, const check::Context& context) const {
        check::Setup setup;
        for (const File& file : made_.files) {
            if (file.path.starts_with("data/")) {
                setup.files.push_back({fs::path(file.path).filename(), file.content});
            }
        }
        sandbox::Sandbox sandbox(context.view());
        check::Answer program = check::rubric_program(context, sandbox, context.references.front());
        if (!check::transcript_check(example, setup)->judge(program).is_yes()) {
            return "";
        }
        check::TranscriptReader reader(example);
        const auto typist = [&](const std::string& turn, bool waits) {
            return !reader.follow(turn) && waits && !reader.finished() ? reader.take_typed()
                                                                       : std::nullopt;
        };
        try {
            return dialogue_keys(record(program, setup, typist), false);
        } catch (const InputError&) {
            return "";
        }
    }

    std::string example(std::size_t index, const check::Context* context,
                        const std::string& others) {
        const std::string& text = scheme_.examples[index];
        const std::string name = free_id(fmt::format("example-{}", index + 1), others);
        const std::string path = "examples/" + name + ".txt";
        if (text::reduce(text).empty()) {
            return "";
        }
        made_.files.push_back({path, text});
        if (context == nullptr) {
            return criterion_text(
                {name, fmt::format("Follows example {} word for word", index + 1)},
                "transcript: {file: " + path + "}\n");
        }
        const std::string keys = results_of(text, *context);
        if (keys.empty()) {
            made_.notes.push_back(
                fmt::format("The solution does not follow {}, so that is no check. It may rest on "
                            "chance, or be only a part of a run.",
                            path));
            return "";
        }
        // Its words are the sheet's own, which the lines' checks do not ask of a student.
        if (is_to_be_proposed_ || has_proposals_) {
            transcripts_.push_back("{file: " + path + "}");
            return "";
        }
        return criterion_text({name, fmt::format("Gives the results of example {}", index + 1)},
                              "# From " + path + "\n" + keys);
    }

    const MarkScheme& scheme_;
    SchemeRubric made_;
    bool is_to_be_proposed_;
    Strings transcripts_;
    std::string top_keys_ = "# reference: FILE   # your own solution, for `grader verify`\n";
    Strings sections_;
    std::vector<Proposal::Entry> entries_;
    bool has_proposals_ = false;
};

}  // namespace

SchemeRubric rubric_from_scheme(const std::string& id, const MarkScheme& scheme, Files started,
                                const Proposer* proposer, bool is_to_be_proposed) {
    return SchemeWriter(scheme, std::move(started), proposer, is_to_be_proposed).write(id);
}

}  // namespace grader::authoring
