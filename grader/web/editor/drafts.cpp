#include "grader/web/editor/drafts.hpp"

#include <algorithm>

#include "grader/authoring/names.hpp"
#include "grader/base/error.hpp"
#include "grader/web/editor/draft.hpp"
#include "grader/web/http/message.hpp"

namespace grader::web {

Drafts::Drafts(fs::path folder) : folder_(std::move(folder)) {}

Drafts::~Drafts() {
    for (const auto& draft : open_) {
        draft->rest();  // So that they wind down together.
    }
}

Strings Drafts::names() const {
    Strings found;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, absent)) {
        if (AboutDraft::exists(entry.path())) {
            found.push_back(entry.path().filename());
        }
    }
    std::sort(found.rbegin(), found.rend(), authoring::NaturalOrder{});
    return found;
}

std::string Drafts::reserve() {
    const std::scoped_lock lock(mutex_);
    // An erased draft leaves its folder, so that an old tab never writes into a new draft.
    for (int number = 1;; ++number) {
        std::error_code failure;
        if (fs::create_directories(folder_of(std::to_string(number)), failure)) {
            return std::to_string(number);
        }
        if (failure) {
            throw InputError(folder_.string() +
                             ": no draft can be kept here: " + failure.message());
        }
    }
}

std::shared_ptr<Draft> Drafts::open(const std::string& name) {
    constexpr std::chrono::seconds patience(20);
    const std::scoped_lock lock(mutex_);
    if (!whole_number(name) || !AboutDraft::exists(folder_of(name))) {
        throw NotFound("There is no such draft. It may have been deleted.");
    }
    if (const auto found = std::ranges::find(open_, name, &Draft::name); found != open_.end()) {
        std::rotate(found, found + 1, open_.end());
    } else {
        open_.push_back(std::make_shared<Draft>(folder_of(name)));
    }
    // A page that is on screen keeps asking. To rest its draft would only start its work afresh.
    const auto now = std::chrono::steady_clock::now();
    asked_at_[name] = now;
    for (const auto& draft : open_) {
        if (now - asked_at_[draft->name()] > patience && draft != open_[open_.size() - 2]) {
            draft->rest();
        }
    }
    return open_.back();
}

std::deque<std::shared_ptr<Draft>> Drafts::opened() {
    const std::scoped_lock lock(mutex_);
    return open_;
}

void Drafts::erase(const std::string& name) {
    std::shared_ptr<Draft> draft = open(name);
    {
        const std::scoped_lock lock(mutex_);
        std::erase(open_, draft);
    }
    draft.reset();
    fs::remove_all(folder_of(name));
    fs::create_directory(folder_of(name));
}

}  // namespace grader::web
