#include "grader/authoring/variants/strictness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <future>

#include "grader/authoring/variants/model.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/rubric/fixed.hpp"
#include "grader/rubric/rubric.hpp"
#include "grader/yaml/document.hpp"

namespace grader::authoring {
namespace {

struct VariantKind {
    std::string id;
    std::string what;
    std::string aspect;  ///< As the key `fixed` names it.
    std::function<variants::Rewrite(const variants::Model&)> make;
};

const std::vector<VariantKind>& variant_kinds() {
    using namespace variants;
    const auto way = [](auto make, int which) {
        return [=](const Model& model) { return make(model, which); };
    };
    static const std::vector<VariantKind> all{
        {"reworded", "in other words", "wording", way(reworded, 0)},
        {"reworded-2", "in yet other words", "wording", way(reworded, 1)},
        {"layout", "in another layout", "layout", way(laid_out, 0)},
        {"layout-2", "with other line breaks", "layout", way(laid_out, 1)},
        {"renamed", "with longer names", "names", way(renamed, 0)},
        {"renamed-2", "with other names for its variables", "names", way(renamed, 1)},
        {"reordered", "with its questions backwards", "order", way(reordered, 0)},
        {"reordered-2", "with two questions changed over", "order", way(reordered, 1)},
        {"name", "with a question about the user's name", "questions", with_name_prompt},
        {"menu", "with a menu at the start", "questions", with_menu},
        {"again", "with an offer to go again", "questions", with_again},
        {"subprogram", "with its main part in a subprogram", "structure", in_a_subprogram},
        {"files", "in two files", "structure", in_two_files}};
    return all;
}

std::string cure_for(const std::string& aspect) {
    static const std::map<std::string, std::string> cures{
        {"wording",
         "check the result and not its words (`shows`, `number`, `refuses`), or add the wording to "
         "the list of those that are accepted"},
        {"layout", "check values with `shows` or `number`, and not with a pattern or whole lines"},
        {"names",
         "check what the code does, or give the other names under `also`; a name that the task "
         "gives belongs in `backticks` in a title"},
        {"order",
         "name the questions under `inputs` and answer them with `given`, in place of `send`"},
        {"questions",
         "name the task's questions under `inputs` and answer them with `given`, in place of "
         "`send`; the grader then gets past any others by itself"},
        {"structure",
         "use `source` or `call`, which follow code into subprograms and other files"}};
    return fmt::format("{}. If the task lays down the {}, add `fixed: [{}]`.", cures.at(aspect),
                       aspect, aspect);
}

/// Every value of the rubric, with the text of each file that it names other than a program's own.
void add_rubric_text(const yaml::Node& node, const fs::path& folder, std::string& text) {
    constexpr std::size_t longest_path = 200;
    text += node.text + "\n";
    if (std::error_code ignored; node.text.size() < longest_path &&
                                 fs::is_regular_file(folder / node.text, ignored) &&
                                 fs::file_size(folder / node.text) < yaml::Document::largest_file) {
        text += decode_text(read_file(folder / node.text));
    }
    for (std::size_t index = 0; index < node.items.size(); ++index) {
        const std::string key = index < node.keys.size() ? node.keys[index].text : "";
        if (key != "reference" && key != "answers") {
            text += key + "\n";
            add_rubric_text(node.items[index], folder, text);
        }
    }
}

class VariantMaker {
public:
    explicit VariantMaker(const rubric::Rubric& rubric)
        : context_(rubric.context), sandbox_(context_.view()) {
        add_rubric_text(yaml::Document(rubric.file).root(), rubric.file.parent_path(),
                        rubric_text_);
    }

    VariantReport report;

    void add_variants_of(const Submission& reference, const Progress& progress) {
        const check::Answer sound = check::rubric_program(context_, sandbox_, reference);
        if (sound.language().syntax() == nullptr) {
            report.notes.push_back(
                fmt::format("Variants cannot be made of {}; list other right programs under "
                            "`reference` instead.",
                            sound.language().title()));
            return;
        }
        const variants::Model model(sound.language(), sound.sources(), rubric_text_);
        const auto* fixed = context_.part<rubric::Fixed>();
        const bool starts = starts_well(sound);
        for (const VariantKind& kind : variant_kinds()) {
            if (progress && !progress(0, 0)) {
                return;
            }
            const bool is_fixed = fixed != nullptr && is_among(kind.aspect, fixed->aspects);
            const variants::Rewrite rewrite = is_fixed ? variants::Rewrite() : kind.make(model);
            if (rewrite.edits.empty()) {
                continue;
            }
            languages::Sources sources =
                sound.variant().with_edits(sound.sources().main_file, rewrite.edits).sources();
            sources.files.insert(sources.files.end(), rewrite.added.begin(), rewrite.added.end());
            std::ranges::sort(sources.files, {}, &File::path);
            // A rewrite that broke the program would be a fault of ours, and none of the rubric's.
            if (const check::Answer changed(context_, sound.variant().with(sources));
                (changed.obstacle() && !sound.obstacle()) || (starts && !starts_well(changed))) {
                report.notes.push_back(
                    fmt::format("{} could not be rewritten {}.", reference.name, kind.what));
                continue;
            }
            report.variants.push_back(
                {.what = kind.what,
                 .changes = rewrite.changes,
                 .answer = {fmt::format("{}-{}", replace_all(reference.name, ".", "-"), kind.id),
                            reference.name, sources.files},
                 .cure = cure_for(kind.aspect),
                 .aspect = kind.aspect});
        }
    }

private:
    bool starts_well(const check::Answer& answer) {
        const check::Setup setup{context_.limits};
        return !answer.obstacle() &&
               !answer.mishap(sandbox_.start(answer.run_of(answer.build().program, setup)),
                              setup.limits);
    }

    const check::Context& context_;
    sandbox::Sandbox sandbox_;
    std::string rubric_text_;
};

std::vector<CriterionResult> results_of(const marking::Marker& marker, const Submission& answer) {
    StudentResult result = marker.mark(answer);
    if (result.status != Status::marked) {
        throw GraderFault(fmt::format("{} cannot be marked: {}", answer.id, result.error));
    }
    return std::move(result.criteria);
}

void compare(const marking::Marker& marker, const std::vector<CriterionResult>& sound,
             VariantResult& variant) {
    const std::vector<CriterionResult> results = results_of(marker, variant.answer);
    for (std::size_t index = 0; index < results.size(); ++index) {
        const rubric::Criterion& criterion = marker.rubric().criteria[index];
        const Verdict verdict = results[index].verdict;
        if (criterion.about.marks > 0 && verdict != Verdict::earned &&
            verdict != sound[index].verdict) {
            variant.misses.push_back({criterion.about.id, criterion.place,
                                      verdict != Verdict::review, results[index].evidence.message});
        }
    }
}

}  // namespace

bool VariantResult::loses_marks() const {
    return std::ranges::any_of(misses, &Miss::is_lost);
}

std::string VariantResult::explanation() const {
    constexpr std::size_t most_changes = 8;
    Strings shown = changes;
    if (shown.size() > most_changes) {
        shown.resize(most_changes);
        shown.emplace_back("and more");
    }
    std::string text =
        fmt::format("{} {} {} is right, but {}.{}\n", loses_marks() ? "✗" : "?", answer.name, what,
                    loses_marks() ? "loses marks" : "goes to review",
                    shown.empty() ? "" : " It has " + join(shown, "; ") + ".");
    Strings asked;
    for (const Miss& miss : misses) {
        if (miss.is_lost) {
            text += fmt::format("{}: it loses `{}`. {}\n", miss.place, miss.id, miss.message);
        } else {
            asked.push_back("`" + miss.id + "`");
        }
    }
    if (!asked.empty()) {
        const Miss& first = *std::ranges::find(misses, false, &Miss::is_lost);
        text += fmt::format("{}: warning: you would be asked about {}. {}\n", first.place,
                            in_words(asked), first.message);
    }
    return text + "  Cure: " + cure;
}

VariantReport try_variants(const marking::Marker& marker, int workers, const Progress& progress) {
    const rubric::Rubric& rubric = marker.rubric();
    if (rubric.context.references.empty()) {
        throw InputError(rubric.file.string() +
                         ": variants are made from a model solution; add `reference: FILE`");
    }
    VariantMaker maker(rubric);
    std::vector<VariantResult>& variants = maker.report.variants;
    for (const Submission& reference : rubric.context.references) {
        std::atomic<std::size_t> next = variants.size();
        maker.add_variants_of(reference, progress);
        if (next == variants.size() || (progress && !progress(next, variants.size()))) {
            continue;
        }
        const std::vector<CriterionResult> sound = results_of(marker, reference);
        const auto work = [&] {
            for (std::size_t index = next++; index < variants.size(); index = next++) {
                if (progress && !progress(index, variants.size())) {
                    return;
                }
                compare(marker, sound, variants[index]);
            }
        };
        std::vector<std::future<void>> running(static_cast<std::size_t>(workers));
        std::ranges::generate(running, [&] { return std::async(std::launch::async, work); });
        std::ranges::for_each(running, &std::future<void>::get);
    }
    return std::move(maker.report);
}

}  // namespace grader::authoring
