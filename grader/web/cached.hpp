#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

namespace grader::web {

/// A cache of one value, which is made again when the version of its source changes.
template <typename Value>
class Cached {
public:
    template <typename Make>
    std::shared_ptr<const Value> get(std::int64_t version, Make make) {
        const std::scoped_lock lock(mutex_);
        if (!value_ || version != version_) {
            value_ = std::make_shared<const Value>(make());
            version_ = version;
        }
        return value_;
    }

    void set(std::int64_t version, Value value) {
        const std::scoped_lock lock(mutex_);
        value_ = std::make_shared<const Value>(std::move(value));
        version_ = version;
    }

    /// Edits the value in place of making it again. Does nothing unless its version is `from`.
    template <typename Edit>
    void amend(std::int64_t from, std::int64_t to, Edit edit) {
        const std::scoped_lock lock(mutex_);
        if (value_ && version_ == from) {
            auto copy = std::make_shared<Value>(*value_);
            edit(*copy);
            value_ = std::move(copy);
            version_ = to;
        }
    }

private:
    std::mutex mutex_;
    std::int64_t version_ = 0;
    std::shared_ptr<const Value> value_;
};

}  // namespace grader::web
