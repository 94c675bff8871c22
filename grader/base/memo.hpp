#pragma once

#include <map>
#include <string>
#include <string_view>

namespace grader {

/// Remembers what a pure function gave for short texts. It is for one thread, and of bounded size.
template <typename Value>
class Memo {
public:
    template <typename Function>
    Value of(std::string_view text, const Function& work_out) {
        if (const auto known = kept_.find(text); known != kept_.end()) {
            return known->second;
        }
        Value value = work_out();
        if (kept_.size() == most_kept) {
            kept_.clear();
        }
        if (text.size() <= longest_kept) {
            kept_.emplace(text, value);
        }
        return value;
    }

private:
    static constexpr std::size_t most_kept = 4000;
    static constexpr std::size_t longest_kept = 1000;
    std::map<std::string, Value, std::less<>> kept_;
};

}  // namespace grader
