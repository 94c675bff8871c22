#include "grader/marking/pictures.hpp"
#include "grader/base/pattern.hpp"

namespace grader::marking {
namespace {

constexpr std::size_t most_picture_bytes = 1 << 20;

std::string first_input(const check::Findings& findings) {
    std::string input;
    for (const check::Finding& finding : findings) {
        for (const Utterance& utterance : finding.evidence.conversation) {
            input += utterance.typed ? utterance.text + "\n" : "";
        }
        if (!input.empty()) {
            break;
        }
    }
    return input;
}

/// The program itself could write anything in that file, so only well-formed pictures are kept.
Strings pictures_of(const check::Answer& answer, const std::string& input) {
    if (!answer.variant().builds() || !answer.build().program.draws) {
        return {};
    }
    const check::Context& context = answer.context();
    sandbox::Run run = answer.piped_run({.limits = context.limits, .files = context.files}, input);
    run.environment.push_back(std::string("GRADER_PICTURES=") + sandbox::work_folder + "/.drawn");
    run.collect = {".drawn"};
    static const RE2 picture(R"(data:image/(png|svg\+xml);base64,[A-Za-z0-9+/=]+)");
    Strings pictures;
    std::size_t bytes = 0;
    for (const File& file : answer.sandbox().start(run).collected) {
        for (const std::string& line : lines_of(file.content)) {
            bytes += line.size();
            if (bytes <= most_picture_bytes && full_match(line, picture)) {
                pictures.push_back(line);
            }
        }
    }
    return pictures;
}

}  // namespace

void add_pictures(const check::Answer& answer, const check::Findings& findings,
                  StudentResult& result) {
    const std::string input = first_input(findings);
    result.pictures = pictures_of(answer, input);
    const check::Context& context = answer.context();
    if (!result.pictures.empty() && !context.references.empty()) {
        result.model_pictures = pictures_of(
            check::rubric_program(context, answer.sandbox(), context.references.front()), input);
    }
}

}  // namespace grader::marking
