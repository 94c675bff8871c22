#include "grader/web/http/message.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <nlohmann/json.hpp>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/unicode.hpp"

namespace grader::web {

Uploads::~Uploads() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
}

fs::path Uploads::add(const std::string& field, const std::string& name) {
    const fs::path relative = fs::path(name).relative_path();
    if (!relative.has_filename() || contains(name, {"\0", 1}) ||
        std::ranges::find(relative, "..") != relative.end()) {
        throw InputError(fmt::format("`{}` will not do as a file's name; rename the file", name));
    }
    if (root_.empty()) {
        std::string pattern = fs::temp_directory_path() / "grader-upload-XXXXXX";
        if (mkdtemp(pattern.data()) == nullptr) {
            throw InputError(fmt::format("{}: {}", pattern, std::strerror(errno)));
        }
        root_ = pattern;
    }
    const fs::path path = folder(field) / relative;
    if (fs::exists(path)) {
        throw InputError(fmt::format("two files are called `{}`; rename one of them", name));
    }
    fs::create_directories(path.parent_path());
    return files_[field].emplace_back(path);
}

std::vector<fs::path> Uploads::files(const std::string& field) const {
    const auto found = files_.find(field);
    return found == files_.end() ? std::vector<fs::path>() : found->second;
}

fs::path Uploads::folder(const std::string& field) const {
    return root_ / fingerprint(field) / folder_name;
}

std::string Uploads::in_own_names(std::string message) const {
    for (const auto& [field, files] : files_) {
        message = replace_all(message, folder(field).string() + "/", "");
        message = replace_all(message, folder(field).string(), "the files that you chose");
    }
    return message;
}

std::string Request::field(const std::string& name) const {
    const auto found = fields.find(name);
    return found == fields.end() ? "" : found->second;
}

Strings Request::all(const std::string& name) const {
    Strings values;
    for (auto [each, end] = fields.equal_range(name); each != end; ++each) {
        values.push_back(each->second);
    }
    return values;
}

Response reply(const std::map<std::string, std::string>& members) {
    return {.body = nlohmann::json(members).dump(-1, ' ', false,
                                                 nlohmann::json::error_handler_t::replace),
            .type = "application/json"};
}

std::optional<std::int64_t> whole_number(std::string_view text) {
    std::int64_t number = 0;
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, number);
    return error == std::errc() && end == last && number >= 0 ? std::optional(number)
                                                              : std::nullopt;
}

std::string url_encoded(std::string_view text) {
    std::string encoded;
    for (const char letter : text) {
        const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                           (letter >= '0' && letter <= '9') || contains("-._~", {&letter, 1});
        encoded += plain ? std::string(1, letter)
                         : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return encoded;
}

}  // namespace grader::web
