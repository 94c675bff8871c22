#include "grader/text/word_lists.hpp"

#include <map>
#include <stdexcept>

#include "grader/base/assets.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"

namespace grader::text {
namespace {

using WordLists = std::map<std::string, Strings, std::less<>>;

WordLists read_word_lists() {
    static const RE2 heading(R"(([a-z_]+):)");
    WordLists lists;
    for (const auto& [path, content] : all_assets()) {
        std::string name;
        for (const std::string& line :
             path.starts_with("text/assets/") ? lines_of(content) : Strings{}) {
            re2::StringPiece rest(line);
            if (RE2::Consume(&rest, heading, &name) && lists.contains(name)) {
                throw std::logic_error("two word lists are named " + name);
            }
            for (const std::string& entry : split({rest.data(), rest.size()}, ',')) {
                if (!line.starts_with('#') && !trim(entry).empty()) {
                    lists[name].emplace_back(trim(entry));
                }
            }
        }
    }
    return lists;
}

}  // namespace

const Strings& word_list(std::string_view name) {
    static const WordLists lists = read_word_lists();
    const auto found = lists.find(name);
    if (found == lists.end()) {
        throw std::out_of_range("there is no word list named " + std::string(name));
    }
    return found->second;
}

bool is_listed(std::string_view word, std::string_view list) {
    return is_among(word, word_list(list));
}

std::string with_word_lists(std::string_view pattern) {
    static const RE2 placeholder(R"(\{([a-z_]{2,})\})");
    std::string whole(pattern);
    for (std::string name; partial_match(whole, placeholder, &name);) {
        Strings entries;
        for (const std::string& entry : word_list(name)) {
            entries.push_back(RE2::QuoteMeta(entry));
        }
        whole = replace_all(whole, "{" + name + "}", "(?:" + join(entries, "|") + ")");
    }
    return whole;
}

}  // namespace grader::text
