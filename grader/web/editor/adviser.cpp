#include "grader/web/editor/adviser.hpp"

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"

namespace grader::web {
namespace {

std::string key_of(const Model& model) {
    return fingerprint(model.program.files) + fingerprint(model.data);
}

}  // namespace

void Adviser::consider(const Model& model, const authoring::MarkScheme& scheme) {
    if (model.program.files.empty()) {
        return;
    }
    std::map<std::string, std::string> titles;
    std::string key = key_of(model);
    // What was proposed for the other lines still holds while one is retitled.
    Advice meanwhile = std::exchange(considered_, key) == key ? advice() : Advice();
    meanwhile.busy = true;
    for (const authoring::MarkScheme::Section& section : scheme.sections) {
        for (const authoring::MarkScheme::Line& line : section.lines) {
            titles[line.id] = line.title;
            key += "\n" + line.id + "\n" + line.title;
        }
    }
    work_.want(key, meanwhile, [this, model, scheme, titles, meanwhile](const auto& publish) {
        Advice made;
        try {
            const auto studied = proposer(model);
            made.findings = studied->findings();
            if (!publish(meanwhile)) {
                return;
            }
            for (const auto& [id, proposal] : studied->propose(scheme)) {
                if (titles.contains(id) && !proposal.keys.empty()) {
                    made.proposals[{id, titles.at(id)}] = proposal;
                }
            }
        } catch (const std::exception& error) {
            made.failure = error.what();
        }
        publish(made);
    });
}

void Adviser::rest() {
    work_.rest();
    if (const std::unique_lock lock(study_mutex_, std::try_to_lock); lock) {
        proposer_.reset();
        studied_.clear();
    }
}

std::shared_ptr<const authoring::Proposer> Adviser::proposer(const Model& model) {
    if (model.program.files.empty()) {
        throw InputError("checks are made from your model answer; add it under “Model answer”");
    }
    const std::scoped_lock lock(study_mutex_);
    if (const std::string key = key_of(model); key != studied_) {
        proposer_ = std::make_shared<const authoring::Proposer>(model.program, model.data);
        studied_ = key;
    }
    return proposer_;
}

}  // namespace grader::web
