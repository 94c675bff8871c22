#pragma once

#include <string>
#include <string_view>

namespace grader {

/// The name that ICU knows the text's encoding by: from its BOM, else guessed. Empty for bytes
/// that are not text, such as a picture or an executable.
std::string detect_encoding(std::string_view bytes);

/// Converts between encodings. What cannot be converted becomes a replacement mark.
std::string convert_encoding(std::string_view bytes, const std::string& from,
                             const std::string& to);

/// Text as anyone may have saved it, as UTF-8 with no BOM and with `\n` line ends.
std::string decode_text(std::string_view bytes);

}  // namespace grader
