#include "grader/rubric/precedents.hpp"

#include <algorithm>

#include "grader/base/hash.hpp"
#include "grader/text/tokens.hpp"

namespace grader::rubric {
namespace {

/// The same whatever the files are called, as a platform names them after the student.
std::string program_print(const Files& files, const std::string& main_file) {
    Strings prints;
    for (const File& file : files) {
        prints.push_back(fingerprint(file.content) + (file.path == main_file ? "*" : ""));
    }
    std::ranges::sort(prints);
    return fingerprint(join(prints, " "));
}

}  // namespace

bool is_about_words(const std::vector<Unknown>& unknowns) {
    return !unknowns.empty() && std::ranges::all_of(unknowns, [](const Unknown& one) {
        return one.kind == Unknown::Kind::wording || one.kind == Unknown::Kind::fact;
    });
}

Precedent Precedent::about(const std::vector<Unknown>& unknowns, const Files& files,
                           const std::string& main_file) {
    if (!is_about_words(unknowns)) {
        return {.program = program_print(files, main_file)};
    }
    Precedent precedent;
    for (const Unknown& unknown : unknowns) {
        std::string& words = precedent.said[unknown.meant];
        words += (words.empty() ? "" : " ") + replace_all(unknown.words, "\n", " ");
    }
    return precedent;
}

bool Precedent::is_about_the_same_as(const Precedent& other) const {
    return program == other.program &&
           std::ranges::equal(said, other.said, [](const auto& one, const auto& another) {
               return one.first == another.first &&
                      text::reduce(one.second) == text::reduce(another.second);
           });
}

std::vector<Precedent> read_precedents(const yaml::Value& list) {
    std::vector<Precedent> precedents;
    for (const yaml::Value& item : list.items()) {
        yaml::Fields fields(item);
        Precedent precedent{.program = fields.optional("program").text()};
        for (const yaml::Value& entry : fields.optional("said").entries()) {
            precedent.said[entry.name()] = entry.text();
        }
        if (precedent.said.empty() == precedent.program.empty()) {
            item.fault("a decision is about either what was `said` or a `program`; give one");
        }
        const yaml::Value gets = fields.required("gets");
        const std::string share = gets.text("0%");
        const double percent = parse_number(share.substr(0, share.rfind('%'))).value_or(-1);
        if (!share.ends_with('%') || percent < 0 || percent > 100) {
            gets.fault("`gets` must be a share of the marks, from `0%` to `100%`");
        }
        precedent.share = percent / 100;
        precedents.push_back(std::move(precedent));
    }
    return precedents;
}

}  // namespace grader::rubric
