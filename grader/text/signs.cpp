#include "grader/text/signs.hpp"

#include "grader/base/lists.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::text {

Strings methods_for(const std::string& sign) {
    for (const std::string& entry : word_list("sign_methods")) {
        if (const Strings words = split(entry, ' '); words.front() == sign) {
            return {words.begin() + 1, words.end()};
        }
    }
    return {};
}

std::string sign_for(const std::string& method) {
    for (const std::string& entry : word_list("sign_methods")) {
        // `compare_to` gives a number, which no one sign does.
        if (const Strings words = split(entry, ' ');
            is_among(method, words) && method != "compare_to") {
            return words.front();
        }
    }
    return "";
}

}  // namespace grader::text
