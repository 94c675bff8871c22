
#include <algorithm>
#include <map>

#include "grader/base/encoding.hpp"
#include "grader/base/pattern.hpp"
#include "grader/intake/documents/documents.hpp"
#include "grader/intake/layouts/layout.hpp"

namespace grader::intake {
namespace {

/// The text file that Blackboard writes for each attempt.
struct Receipt {
    std::string name;
    std::string username;
    std::string pasted;
    std::map<std::string, std::string> original_names;
};

struct BlackboardAttempt {
    Receipt receipt;
    std::vector<std::pair<const TopEntry*, std::string>> files;
};

Receipt read_receipt(const Item& item) {
    static const RE2 who(R"(^[^:\n]+: *(.*?) *\(([^()\n]+)\) *\n)");
    static const RE2 field(R"((?s)\nSubmission Field:\n(.*)\nComments:\n)");
    static const RE2 file(R"(Original filename: (.+)\n\s*Filename: (.+))");
    static const RE2 markup(R"((?i)</(p|div|pre)>|<br\b)");
    Receipt receipt;
    const std::string text = item.kind == Item::Kind::file ? decode_text(item.read()) : "";
    partial_match(text, who, &receipt.name, &receipt.username);
    partial_match(text, field, &receipt.pasted);
    if (receipt.pasted.starts_with("There is no student submission text")) {
        receipt.pasted.clear();
    } else if (partial_match(receipt.pasted, markup)) {
        receipt.pasted = text_of_html(receipt.pasted);
    }
    re2::StringPiece rest(text);
    for (std::string original, given; RE2::FindAndConsume(&rest, file, &original, &given);) {
        if (original.find_first_of("/\\") == std::string::npos) {
            receipt.original_names[given] = original;
        }
    }
    return receipt;
}

/// By "Title_username" and time.
using BlackboardAttempts = std::map<std::pair<std::string, std::string>, BlackboardAttempt>;

/// Titles and usernames may both hold underscores. A receipt tells where the title ends; failing
/// that, it is what all the names share.
std::string title_prefix(const BlackboardAttempts& attempts) {
    for (const auto& [key, attempt] : attempts) {
        const std::string& username = attempt.receipt.username;
        if (!username.empty() && key.first.ends_with("_" + username)) {
            return key.first.substr(0, key.first.size() - username.size());
        }
    }
    const std::string& first = attempts.begin()->first.first;
    const std::string shared(first.begin(),
                             std::ranges::mismatch(first, attempts.rbegin()->first.first).in1);
    return shared.substr(0, shared.rfind('_') + 1);
}

HandIn blackboard_hand_in(const std::string& username, const BlackboardAttempt& attempt) {
    const Receipt& receipt = attempt.receipt;
    HandIn hand_in{.person = {username, receipt.name.empty() ? username : receipt.name}};
    for (const auto& [entry, name] : attempt.files) {
        const auto original = receipt.original_names.find(entry->name);
        hand_in.sources.push_back(entry->name);
        const Items items =
            entry->items_as(original == receipt.original_names.end() ? name : original->second);
        hand_in.items.insert(hand_in.items.end(), items.begin(), items.end());
    }
    add_online_text(hand_in, receipt.pasted);
    if (hand_in.items.empty()) {
        hand_in.items.push_back({.path = "the attempt",
                                 .kind = Item::Kind::refused,
                                 .refusal = "has a receipt, but no file or text"});
    }
    return hand_in;
}

}  // namespace

std::optional<Sorting> sort_blackboard(const TopEntries& entries) {
    static const RE2 scheme(R"((?s)(.+_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt))");
    Sorting sorting{.layout = "Blackboard"};
    BlackboardAttempts attempts;
    for (const TopEntry& entry : entries) {
        std::pair<std::string, std::string> key;
        std::string file;
        if (!full_match(entry.name, scheme, &key.first, &key.second, &file)) {
            sorting.add_plain(entry);
        } else if (file.empty() && !entry.folder) {
            attempts[key].receipt = read_receipt(entry.items.front());
        } else {
            attempts[key].files.emplace_back(&entry, file);
        }
    }
    if (attempts.empty()) {
        return std::nullopt;
    }
    const std::string title = title_prefix(attempts);
    for (const auto& [key, attempt] : attempts) {
        const bool titled = !title.empty() && key.first.starts_with(title);
        HandIn hand_in = blackboard_hand_in(
            key.first.substr(titled ? title.size() : key.first.rfind('_') + 1), attempt);
        set_time(hand_in, key.second);
        sorting.hand_ins.push_back(std::move(hand_in));
    }
    return sorting;
}

}  // namespace grader::intake
