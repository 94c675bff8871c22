#include "grader/program/variant.hpp"

#include <algorithm>
#include <map>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"

namespace grader::program {

struct Variant::Builds {
    /// Each holds a whole program, and a search for a repair may make hundreds.
    static constexpr std::size_t most_kept = 32;
    std::map<std::string, std::shared_ptr<const languages::Build>> by_text;
    Work work;
};

Variant::Variant(sandbox::Sandbox& sandbox, const languages::Language& language,
                 languages::Sources sources, languages::BuildOptions options)
    : sandbox_(&sandbox),
      language_(&language),
      sources_(std::move(sources)),
      options_(std::move(options)),
      builds_(std::make_shared<Builds>()) {}

Variant Variant::with(languages::Sources sources, const Strings& flags) const {
    Variant copy(*sandbox_, *language_, std::move(sources), options_);
    append(copy.options_.flags, flags);
    copy.builds_ = builds_;
    copy.shared_ = !shared_ || shared_->takes_additions
                       ? shared_
                       : std::make_shared<const SharedBuild>(SharedBuild{});
    return copy;
}

Variant Variant::as_try(SharedBuild shared) const {
    Variant copy = with(sources_);
    copy.shared_ = std::make_shared<const SharedBuild>(std::move(shared));
    return copy;
}

Work& Variant::work() const {
    return builds_->work;
}

Variant Variant::with_text(const std::string& path, const std::string& text) const {
    languages::Sources changed = sources_;
    for (File& file : changed.files) {
        if (file.path == path) {
            file.content = text;
        }
    }
    return with(std::move(changed));
}

Variant Variant::with_edits(const std::string& path, std::vector<syntax::Edit> edits) const {
    return with_text(path, syntax::apply_edits(text(path), std::move(edits)));
}

const std::string& Variant::text(const std::string& path) const {
    const auto file = std::ranges::find(sources_.files, path, &File::path);
    if (file == sources_.files.end()) {
        throw GraderFault("the answer has no file " + path);
    }
    return file->content;
}

const languages::Build& Variant::build() const {
    if (build_) {
        return *build_;
    }
    languages::Sources built = sources_;
    bool is_shared = false;
    for (File& file : built.files) {
        const bool may_share = shared_ && shared_->text && file.path == shared_->path;
        if (const auto at = may_share ? file.content.find(shared_->own_text) : std::string::npos;
            at != std::string::npos) {
            file.content.replace(at, shared_->own_text.size(), *shared_->text);
            is_shared = true;
        }
    }
    if (builds_->by_text.size() > Builds::most_kept) {
        builds_->by_text.clear();
    }
    auto& kept = builds_->by_text[fingerprint(built.files) + fingerprint(built.helpers) +
                                  built.main_file + "\n" + join(options_.flags, "\n")];
    if (!kept) {
        ++builds_->work.builds;
        kept =
            std::make_shared<const languages::Build>(language_->build(*sandbox_, built, options_));
    }
    build_ = kept;
    if (is_shared || (shared_ && shared_->takes_additions)) {
        auto chosen = std::make_shared<languages::Build>(*kept);
        append(chosen->program.environment, shared_->choice.environment);
        std::ranges::copy(shared_->choice.files, std::back_inserter(chosen->program.files));
        build_ = std::move(chosen);
    }
    return *build_;
}

}  // namespace grader::program
