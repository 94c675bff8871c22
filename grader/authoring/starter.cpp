#include "grader/authoring/starter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/authoring/draft.hpp"
#include "grader/authoring/names.hpp"
#include "grader/authoring/recording.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/base/assets.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/intake.hpp"
#include "grader/languages/detect.hpp"
#include "grader/languages/registry.hpp"
#include "grader/syntax/outline.hpp"
#include "grader/text/tokens.hpp"

namespace grader::authoring {
namespace {

constexpr std::size_t most_parameters = 4;

/// A folder stands for its text files.
Strings transcript_files(const Strings& paths) {
    Strings all;
    for (const std::string& path : paths) {
        std::error_code not_a_folder;
        Strings found;
        for (const auto& entry : fs::directory_iterator(path, not_a_folder)) {
            const fs::path name = entry.path().filename();
            if (lower(name.extension().string()) == ".txt" && !name.string().starts_with('.')) {
                found.push_back(entry.path());
            }
        }
        if (not_a_folder) {
            found.push_back(path);
        } else if (found.empty()) {
            throw InputError(path + ": no transcripts; put each conversation in a file NAME.txt");
        }
        std::ranges::sort(found, NaturalOrder{});
        all.insert(all.end(), found.begin(), found.end());
    }
    return all;
}

class Starter {
public:
    explicit Starter(std::string id) : id_(std::move(id)) {}

    void add_data(const Strings& paths) {
        Strings names;
        for (const fs::path path : paths) {
            const File file{path.filename(), read_file(path, yaml::Document::largest_named_file)};
            setup_.files.push_back(file);
            keep({"data/" + file.path, file.content}, path);
            names.push_back(scalar(files_.back().path));
        }
        if (!names.empty()) {
            top_keys_ +=
                "files: [" + join(names, ", ") + "]   # each run starts with a fresh copy\n";
        }
    }

    void add_solution(const fs::path& path) {
        solution_ = intake::read_answer(path);
        if (const auto found = languages::detect(solution_, {});
            found.outcome != languages::Detection::Outcome::found) {
            throw InputError(fmt::format("{}: give a program as the solution. {}", path.string(),
                                         found.message));
        }
        const bool alone = solution_.files.size() == 1;
        for (const File& file : solution_.files) {
            keep({(alone ? "" : "solution/") + file.path, file.content}, path);
        }
        top_keys_ +=
            fmt::format("reference: {}   # your own solution, which must earn every mark\n",
                        scalar(alone ? files_.back().path : "solution"));
    }

    void add_transcript(const fs::path& path) {
        const std::string bytes = read_file(path, yaml::Document::largest_file);
        if (detect_encoding(bytes).empty() || text::reduce(decode_text(bytes)).empty()) {
            throw InputError(path.string() +
                             ": this is no transcript; paste one conversation into a text file");
        }
        keep({"transcripts/" + path.filename().string(), decode_text(bytes)}, path);
        const std::string name = printable(path.stem().string());
        const std::string text =
            criterion(name, "Follows the example " + name,
                      "transcript: {file: " + scalar(files_.back().path) + "}\n");
        if (const check::Finding finding =
                solution_.files.empty() ? check::Finding::yes() : tried(text);
            !finding.is_yes()) {
            throw InputError(
                fmt::format("{}: the solution does not follow it; change one or the other. {}",
                            path.string(), finding.evidence.message));
        }
        criteria_.push_back(text);
    }

    void add_criteria_from_solution() {
        const check::Context context;
        sandbox::Sandbox sandbox(context.view());
        check::Answer program = check::rubric_program(context, sandbox, solution_);
        const bool has_transcripts = !criteria_.empty();
        if (const syntax::Syntax* grammar = program.language().syntax()) {
            add_functions(syntax::Outline({*grammar, program.sources().main().content}));
        }
        // A file of functions or of predicates need not be a whole program.
        const bool is_library =
            program.language().queries() != nullptr || (!criteria_.empty() && program.obstacle());
        if (!has_transcripts && !is_library) {
            add_opening(program);
        }
        if (criteria_.empty()) {
            criteria_.push_back(criterion("works", "The program does its job",
                                          "review: Replace this with a check.\n"));
        }
    }

    Files files() const { return files_with(criteria_); }

private:
    void keep(File file, const fs::path& from) {
        if (std::ranges::count(files_, file.path, &File::path) > 0) {
            throw InputError(from.string() + ": another file has this name; rename one");
        }
        files_.push_back(std::move(file));
    }

    std::string criterion(std::string id, const std::string& title, const std::string& keys) {
        while (!ids_.insert(id).second) {
            id += "-again";
        }
        return fmt::format("- id: {}\n  title: {}\n  marks: 1\n{}", scalar(id), scalar(title),
                           indented(keys, 2));
    }

    Files files_with(const Strings& criteria) const {
        std::string text =
            fmt::format(fmt::runtime(asset("authoring/assets/new/from_program.yaml.in")),
                        fmt::arg("id", scalar(id_)), fmt::arg("total", criteria.size()),
                        fmt::arg("keys", top_keys_));
        for (const std::string& one : criteria) {
            text += (&one == criteria.data() ? "" : "\n") + indented(one, 6);
        }
        Files all = files_;
        all.push_back({rubric_name, text});
        return all;
    }

    check::Finding tried(const std::string& text) const {
        const auto rubric = load_draft(files_with({text}));
        return try_criterion(*rubric, rubric->criteria.front(), solution_);
    }

    void add_opening(check::Answer& program) {
        const Recording opening =
            record(program, setup_, [](const std::string&, bool) { return std::nullopt; });
        if (opening.exit_status && trim(opening.turns.front()).empty() && opening.written.empty()) {
            return;
        }
        const std::string text = criterion(
            "start", opening.exit_status ? "Gives the right output" : "Starts, and asks for input",
            dialogue_keys(opening, false));
        if (tried(text).is_yes()) {
            criteria_.insert(criteria_.begin(), text);
        }
    }

    void add_functions(const syntax::Outline& outline) {
        for (const syntax::Subprogram& function : outline.subprograms()) {
            const std::size_t count = function.parameters.size();
            if (function.is_entry || function.is_constructor || function.parent != nullptr ||
                count == 0 || count > most_parameters ||
                outline.does(syntax::Effect::reads_input, function) ||
                !(function.is_lambda ||
                  !function.node.find({syntax::Role::return_statement}).empty())) {
                continue;
            }
            const std::string text =
                criterion(function.name, "`" + function.name + "` gives the right answers",
                          fmt::format("call:   # choose arguments that matter, such as 0|2.5|100\n"
                                      "  {}({}): reference\n",
                                      function.name,
                                      join(Strings(count, count == 1 ? "1..10" : "1..4"), ", ")));
            if (takes_numbers(text)) {
                criteria_.push_back(text);
            }
        }
    }

    bool takes_numbers(const std::string& text) const {
        try {
            return tried(text).is_yes();
        } catch (const GraderFault&) {
            // The reference failed on these arguments. A missing tool shows again when it is built.
            return false;
        }
    }

    std::string id_;
    std::string top_keys_;
    Files files_;
    Submission solution_;
    check::Setup setup_;
    Strings criteria_;
    std::set<std::string> ids_;
};

}  // namespace

Files example_rubric(const std::string& id) {
    const File reference =
        languages::sample_program(languages::default_language(), "reference").value();
    return {reference,
            {rubric_name,
             fmt::format(fmt::runtime(asset("authoring/assets/new/example.yaml.in")),
                         fmt::arg("id", scalar(id)), fmt::arg("reference", reference.path))}};
}

Files starter_from(const std::string& id, const std::string& solution, const Strings& transcripts,
                   const Strings& data) {
    Starter starter(id);
    if (!solution.empty()) {
        starter.add_solution(solution);
    }
    starter.add_data(data);
    for (const std::string& path : transcript_files(transcripts)) {
        starter.add_transcript(path);
    }
    if (!solution.empty()) {
        starter.add_criteria_from_solution();
    }
    return starter.files();
}

}  // namespace grader::authoring
