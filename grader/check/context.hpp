#pragma once

#include <map>
#include <memory>
#include <typeindex>

#include "grader/languages/language.hpp"
#include "grader/program/chance/wish.hpp"
#include "grader/result/submission.hpp"

namespace grader::check {

/// What a rubric says for all its checks. It is filled while the rubric is read, and is then
/// shared between threads.
class Context {
public:
    sandbox::Limits limits;
    Files files;
    std::vector<const languages::Language*> languages;  ///< Empty for any.
    std::map<std::string, Strings> flags;               ///< By the language's name.
    std::vector<Submission> references;  ///< Model solutions; the first is the one to compare with.
    Strings private_paths;               ///< The rubric's folder and its references.

    /// A top-level key that one kind of evidence owns keeps what it read here, by its type.
    template <typename Part>
    void keep(std::shared_ptr<const Part> part) {
        parts_[typeid(Part)] = std::move(part);
    }
    /// Null if the rubric has no such key.
    template <typename Part>
    const Part* part() const {
        const auto found = parts_.find(typeid(Part));
        return found == parts_.end() ? nullptr : static_cast<const Part*>(found->second.get());
    }

    languages::BuildOptions build_options(const languages::Language& language) const;

    /// What programs may see: each language's tools, and nothing private.
    sandbox::View view(const Strings& also_private = {}) const;

private:
    std::map<std::type_index, std::shared_ptr<const void>> parts_;
};

/// What a criterion gives to each of its runs.
struct Setup {
    sandbox::Limits limits;
    Files files;
    Strings arguments;
    chance::Wish chance;
};

}  // namespace grader::check
