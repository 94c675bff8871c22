#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/disk.hpp"
#include "grader/base/text.hpp"

namespace grader::web {

constexpr std::uint64_t upload_limit = std::uint64_t{1} << 30U;

/// The files that came with a request, in a temporary folder that lasts as long as this does.
class Uploads {
public:
    /// Of each field's folder. Files that turn out to be one hand-in go by it.
    static constexpr std::string_view folder_name = "Dropped files";

    Uploads() = default;
    Uploads(const Uploads&) = delete;
    Uploads& operator=(const Uploads&) = delete;
    ~Uploads();

    /// Where to write a field's file. Throws InputError for a name that would leave the folder.
    fs::path add(const std::string& field, const std::string& name);

    std::vector<fs::path> files(const std::string& field) const;
    /// Holds the field's files under their own names.
    fs::path folder(const std::string& field) const;
    /// The message with the temporary folder taken out of every path, as the teacher knows none.
    std::string in_own_names(std::string message) const;

private:
    fs::path root_;
    std::map<std::string, std::vector<fs::path>> files_;
};

struct Request {
    bool post = false;
    Strings path;                                    ///< Its parts, decoded.
    std::multimap<std::string, std::string> fields;  ///< Of the query and the form.
    std::shared_ptr<Uploads> uploads = std::make_shared<Uploads>();

    /// Empty if it was not sent.
    std::string field(const std::string& name) const;
    Strings all(const std::string& name) const;
};

struct Response {
    std::string body;
    std::string type = "text/html; charset=utf-8";
    int status = 200;
    std::string download_as;  ///< A file's name, if the browser should save it.
};

/// A JSON object of these members. assets/forms.js says what a form's reply may hold.
Response reply(const std::map<std::string, std::string>& members);

/// A field's number, such as a batch's; nothing unless it is whole and not negative.
std::optional<std::int64_t> whole_number(std::string_view text);

/// For one part of a path, or a query's value.
std::string url_encoded(std::string_view text);

/// Gives a 404 with this message.
class NotFound : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace grader::web
