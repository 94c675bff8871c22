#include "grader/web/http/form.hpp"

#include <fmt/format.h>

#include <fstream>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"

namespace grader::web {
namespace {

constexpr std::size_t most_parts = 50'000;
constexpr std::size_t longest_field = 100'000;

void refuse_if_too_large(double bytes) {
    if (bytes > static_cast<double>(upload_limit)) {
        throw InputError(fmt::format(
            "the desk takes at most {} MB at a time; add the work in parts", upload_limit >> 20U));
    }
}

class FormReader {
public:
    explicit FormReader(Request& request) : request_(request) {}

    void begin(const httplib::MultipartFormData& part) {
        end();
        if (++parts_ > most_parts) {
            throw InputError(fmt::format(
                "the desk takes at most {} files at a time; put them in a zip", most_parts));
        }
        if (part.filename.empty()) {
            field_ = &request_.fields.emplace(part.name, "")->second;
        } else {
            path_ = request_.uploads->add(part.name, replace_all(part.filename, "%22", "\""));
            file_.open(path_, std::ios::binary);
        }
    }

    void take(std::string_view bytes) {
        if (field_ == nullptr) {
            file_ << bytes;
        } else if (field_->append(bytes).size() > longest_field) {
            throw InputError(
                fmt::format("that text is too long; the limit is {} bytes", longest_field));
        }
    }

    void end() {
        if (field_ != nullptr) {
            *field_ = replace_all(valid_utf8(*field_), "\r\n", "\n");
            field_ = nullptr;
        } else if (!path_.empty()) {
            file_.close();
            if (!file_) {
                throw InputError(fmt::format("{}: could not be saved in {}; is that disk full?",
                                             path_.string(), fs::temp_directory_path().string()));
            }
            path_.clear();
        }
    }

private:
    Request& request_;
    std::string* field_ = nullptr;
    fs::path path_;
    std::ofstream file_;
    std::size_t parts_ = 0;
};

}  // namespace

void read_form(const httplib::Request& from, const httplib::ContentReader& reader, Request& into) {
    refuse_if_too_large(parse_number(from.get_header_value("Content-Length")).value_or(0));
    if (!from.is_multipart_form_data()) {
        throw InputError("the desk reads only multipart forms; allow this page to run its scripts");
    }
    // A form with a fault is still read to its end: a browser that is cut off shows no reply.
    FormReader form(into);
    std::exception_ptr fault;
    const auto attempt = [&](const auto& step) {
        try {
            if (!fault) {
                step();
            }
        } catch (const std::exception&) {
            fault = std::current_exception();
        }
        return true;
    };
    std::uint64_t received = 0;
    const bool whole = reader(
        [&](const httplib::MultipartFormData& part) { return attempt([&] { form.begin(part); }); },
        [&](const char* bytes, std::size_t size) {
            received += size;
            refuse_if_too_large(static_cast<double>(received));
            return attempt([&] { form.take({bytes, size}); });
        });
    if (fault) {
        std::rethrow_exception(fault);
    }
    if (!whole) {
        throw InputError("the form did not arrive whole; try again");
    }
    form.end();
}

}  // namespace grader::web
