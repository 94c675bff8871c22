#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <typeindex>

namespace grader::check {

/// A part of the context, for what is worked out from the rubric alone and then serves the whole
/// class.
class ClassMemory {
public:
    /// `make()` gives a Value, and runs once for each key.
    template <typename Value, typename Make>
    const Value& once(const std::string& key, Make make) const {
        const std::scoped_lock lock(mutex_);
        std::shared_ptr<const void>& kept = values_[{typeid(Value), key}];
        if (!kept) {
            kept = std::make_shared<const Value>(make());
        }
        return *static_cast<const Value*>(kept.get());
    }

private:
    mutable std::mutex mutex_;
    mutable std::map<std::pair<std::type_index, std::string>, std::shared_ptr<const void>> values_;
};

}  // namespace grader::check
