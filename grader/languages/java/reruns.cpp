#include "grader/languages/java/reruns.hpp"

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/languages/common/rewrite.hpp"

namespace grader::languages {
namespace {

/// Class files are bytes, and name every class and member that they use in plain letters.
RE2 in_bytes(const std::string& pattern) {
    return {pattern, RE2::Latin1};
}

bool is_harmless(const std::string& class_name) {
    static const RE2 harmless(
        R"(java/(lang|util|io)/\w*(Exception|Error)|)"
        R"(java/lang/(Object|String\w*|CharSequence|Math|Number|Integer|Long|Short|Byte|Double|)"
        R"(Float|Boolean|Character|System|Enum|Record|Class|Throwable|Comparable|Iterable|)"
        R"(AutoCloseable|Appendable|Readable|Cloneable|Runnable|Deprecated|FunctionalInterface)|)"
        R"(java/lang/invoke/(LambdaMetafactory|MethodHandles?|MethodHandles\$Lookup|MethodType|)"
        R"(CallSite|TypeDescriptor)|java/lang/runtime/\w+|)"
        R"(java/util/(\w*(List|Map|Set|Queue|Deque|Iterator|Statistics)|Map\$Entry|Collections?|)"
        R"(Arrays|Stack|Vector|Hashtable|Comparator|Objects|Optional\w*|String\w+|Scanner|Random|)"
        R"(Locale|Date|Formatter|(function|regex|stream)/\w+|concurrent/TimeUnit)|)"
        R"(java/io/(Print(Stream|Writer)|(Input|Output)Stream(Reader|Writer)?|Reader|Writer|)"
        R"(Buffered(Reader|Writer|InputStream|OutputStream)|Closeable|Serializable)|)"
        R"(java/(math|text|time|time/format|time/temporal|nio/charset)/\w+|)"
        R"(grader/Grader(Habits(\$In)?|Chance|Probe))");
    return full_match(class_name, harmless);
}

}  // namespace

bool leave_nothing(const Files& classes) {
    static const RE2 library_class =
        in_bytes(R"(((?:javax?|jdk|sun|netscape|org/(?:w3c|xml|ietf)|grader)/[\w/$]+))");
    // Members of harmless classes that are not harmless, or that would show the difference.
    static const RE2 member = in_bytes(
        R"(forName|newInstance|\x00\x06(invoke|intern)|invoke(Exact|With)|\x00\x04load|loadLibrary|)"
        R"(setDefault|(set|clear)Property|getenv|[pP]arallel|finalize|StackTrace)");
    // Objects of the program's own would lie in these in another order in each run.
    static const RE2 hashed =
        in_bytes(R"(java/util/(Hash|IdentityHash|WeakHash)|groupingBy|toSet|toMap)");
    return std::ranges::all_of(classes, [&](const File& file) {
        return !partial_match(file.content, member) &&
               (classes.size() == 1 || !partial_match(file.content, hashed)) &&
               std::ranges::all_of(all_matches(file.content, library_class), is_harmless);
    });
}

}  // namespace grader::languages
