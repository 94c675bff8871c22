#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <string>

namespace grader::web {

/// Keeps the last few objects, such as downloads, for later requests to find by a ticket.
/// Threads may share it.
template <typename Thing>
class Recent {
public:
    explicit Recent(std::size_t most) : most_(most) {}

    std::string keep(std::shared_ptr<Thing> thing) {
        const std::scoped_lock lock(mutex_);
        if (things_.size() == most_) {
            things_.pop_front();
        }
        return things_.emplace_back(std::to_string(++tickets_), std::move(thing)).first;
    }

    /// Null once later things have pushed it out.
    std::shared_ptr<Thing> find(const std::string& ticket) const {
        const std::scoped_lock lock(mutex_);
        for (const auto& [own_ticket, thing] : things_) {
            if (own_ticket == ticket) {
                return thing;
            }
        }
        return nullptr;
    }

private:
    std::size_t most_;
    mutable std::mutex mutex_;
    std::size_t tickets_ = 0;
    std::deque<std::pair<std::string, std::shared_ptr<Thing>>> things_;
};

}  // namespace grader::web
