#include "grader/languages/csharp/reruns.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>

#include "grader/base/pattern.hpp"
#include "grader/languages/common/rewrite.hpp"

namespace grader::languages {
namespace {

std::string_view bytes_from(std::string_view bytes, std::size_t place) {
    return bytes.substr(std::min(place, bytes.size()));
}

/// Its least byte comes first. Bytes past the end count as zero.
std::uint64_t number_at(std::string_view bytes, std::size_t place, std::size_t size) {
    const std::string_view own = bytes_from(bytes, place).substr(0, size);
    std::uint64_t number = 0;
    for (std::size_t index = 0; index < own.size(); ++index) {
        number |= std::uint64_t{static_cast<unsigned char>(own[index])} << (8 * index);
    }
    return number;
}

std::string name_at(std::string_view bytes, std::size_t place) {
    const std::string_view rest = bytes_from(bytes, place);
    return std::string(rest.substr(0, rest.find('\0')));
}

/// The streams of an assembly's metadata, by name; see ECMA-335, II.24.2.
std::map<std::string, std::string_view> metadata_of(std::string_view assembly) {
    const std::string_view root = bytes_from(assembly, assembly.find(std::string("BSJB\1\0\1", 7)));
    std::size_t place = 20 + number_at(root, 12, 4);
    std::map<std::string, std::string_view> streams;
    for (std::uint64_t left = number_at(root, place - 2, 2); left > 0; --left) {
        const std::string name = name_at(root, place + 8);
        streams[name] =
            bytes_from(root, number_at(root, place, 4)).substr(0, number_at(root, place + 4, 4));
        place += 8 + (name.size() / 4 + 1) * 4;
    }
    return streams;
}

/// The other assemblies' types that it uses, in full. Empty if it is so large that its tables have
/// wide columns.
Strings types_used(std::string_view tables, std::string_view names) {
    constexpr std::size_t row_counts = 24;
    constexpr std::size_t module_row = 10;
    constexpr std::size_t type_row = 6;
    const std::uint64_t present = number_at(tables, 8, 8);
    const std::uint64_t rows = number_at(tables, row_counts + 4, 4);
    if (number_at(tables, 6, 1) != 0 || (present & 3U) != 3 || rows >= 1U << 14U) {
        return {};
    }
    Strings types;
    std::size_t place =
        row_counts + 4 * static_cast<std::size_t>(std::popcount(present)) + module_row;
    for (; types.size() < rows; place += type_row) {
        types.push_back(name_at(names, number_at(tables, place + 4, 2)) + "." +
                        name_at(names, number_at(tables, place + 2, 2)));
    }
    return types;
}

bool is_harmless_type(const std::string& type) {
    // A nested type has no namespace, and the type around it is listed too.
    static const RE2 harmless(
        R"((\.\w+|System\.[\w.]*(Exception|Attribute|Targets|SecurityAction)|)"
        R"(System\.(Object|Void|ValueType|Enum|Array|String\w*|Char\w*|Boolean|S?Byte|U?Int\w+|)"
        R"(Single|Double|Decimal|MathF?|MidpointRounding|Convert|Console\w*|Random|Date\w+|)"
        R"(DayOfWeek|TimeSpan|Nullable|(Value)?Tuple|Func|Action|Predicate|Comparison|Converter|)"
        R"(I[A-Z]\w+|Type|Runtime\w+Handle|(ReadOnly)?Span|Index|Range|\w*Delegate|AsyncCallback|)"
        R"(Environment|IO\.(File|Path|TextReader|TextWriter)|Collections\.(I[A-Z]\w+|ArrayList)|)"
        R"((Collections\.Generic|Globalization|Numerics|Text|Text\.RegularExpressions)\.\w+|)"
        R"(Linq\.(Enumerable|I[A-Z]\w+)|Threading\.(Interlocked|CancellationToken)|)"
        R"(Runtime\.CompilerServices\.(RuntimeHelpers|DefaultInterpolatedStringHandler)))(`\d+)?)");
    return full_match(type, harmless);
}

}  // namespace

bool assembly_leaves_nothing(const Files& sources, std::string_view assembly) {
    // Members of harmless types that are not harmless, or that would show the difference.
    static const RE2 member(
        R"((Set(In|Out|Error|EnvironmentVariable)|OpenStandard\w+|set_(\w*Culture|ExitCode|)"
        R"(CurrentDirectory|CacheSize)|get_(StackTrace|\w+groundColor)|Finalize|Intern(ed)?|)"
        R"(GetHashCode|InvokeMember|RegisterProvider|GetEnvironmentVariables)\x00)",
        RE2::Latin1);
    static const RE2 beyond_types(R"(\b(extern|unsafe|stackalloc)\b)");
    auto streams = metadata_of(assembly);
    const Strings types = types_used(streams["#~"], streams["#Strings"]);
    return !types.empty() && std::ranges::all_of(types, is_harmless_type) &&
           !partial_match(streams["#Strings"], member) &&
           std::ranges::none_of(sources, [](const File& file) {
               return partial_match(bare_code(file.content), beyond_types);
           });
}

}  // namespace grader::languages
