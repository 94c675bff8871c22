#include "grader/store/disguise.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/base/disk.hpp"
#include "grader/base/unicode.hpp"

namespace grader::store {
namespace {

constexpr const char* stand_in = "Anonymous";

/// Letters and digits only, so each is a pattern for itself.
Strings words_in_name(const std::string& name) {
    static const RE2 word(R"(([\pL\pM\pN]+))");
    const std::string valid = valid_utf8(name);
    re2::StringPiece rest(valid);
    Strings words;
    for (std::string found; RE2::FindAndConsume(&rest, word, &found);) {
        words.push_back(found);
    }
    return words;
}

std::unique_ptr<RE2> any_of_patterns(const Strings& patterns) {
    RE2::Options options;
    options.set_case_sensitive(false);
    options.set_longest_match(true);
    // With no patterns, one that nothing matches.
    return std::make_unique<RE2>(patterns.empty() ? R"(a\bb)" : join(patterns, "|"), options);
}

/// The student's name and ids, without an email address's domain.
Strings names_of(const StudentSummary& student) {
    Strings names = student.other_ids;
    names.insert(names.end(), {student.id, student.name});
    for (std::string& name : names) {
        name = name.substr(0, name.find('@'));
    }
    return names;
}

Strings all_words_of(const StudentSummary& student) {
    return words_in_name(join(names_of(student), " "));
}

std::unique_ptr<RE2> any_long_word(Strings words) {
    std::erase_if(words, [](const std::string& word) { return word.size() < 3; });
    return any_of_patterns(words);
}

/// A name of several words, surname first or last, or a long id with a number in it.
std::unique_ptr<RE2> any_whole_name(const Strings& names) {
    Strings patterns;
    for (const std::string& name : names) {
        Strings words = words_in_name(name);
        const bool numbered = name.find_first_of("0123456789") != std::string::npos;
        if (join(words, "").size() < 5 || (words.size() == 1 && !numbered)) {
            continue;
        }
        for (std::size_t turn = 0; turn < std::min<std::size_t>(words.size(), 4); ++turn) {
            patterns.push_back(join(words, "[ _,.'-]{0,2}"));
            std::rotate(words.begin(), words.begin() + 1, words.end());
        }
    }
    return any_of_patterns(patterns);
}

}  // namespace

Disguise::Disguise(const StudentSummary& student, const Strings& paths, const Scheme& scheme)
    : any_word_(any_long_word(all_words_of(student))),
      whole_name_(any_whole_name(names_of(student))),
      lone_names_(all_words_of(student), scheme) {
    for (const std::string& file : paths) {
        for (const std::string& part : split(file, '/')) {
            const std::string stem = fs::path(part).stem();
            if (stem == student.id || RE2::PartialMatch(stem, *any_word_)) {
                const std::string extension = file.ends_with(part) ? part.substr(stem.size()) : "";
                renamed_.emplace(part, fmt::format("anon{}{}", renamed_.size() + 1, extension));
            }
        }
    }
}

Disguise::~Disguise() = default;

std::string Disguise::path(const std::string& real) const {
    Strings parts = split(real, '/');
    for (std::string& part : parts) {
        if (const auto found = renamed_.find(part); found != renamed_.end()) {
            part = found->second;
        }
    }
    return join(parts, "/");
}

std::string Disguise::text(std::string real) const {
    for (const auto& [name, shown] : renamed_) {
        real = contains(name, ".") ? replace_all(std::move(real), name, shown)
                                   : replace_all(std::move(real), name + "/", shown + "/");
    }
    RE2::GlobalReplace(&real, *whole_name_, stand_in);
    return lone_names_.replaced(real, stand_in);
}

/// Notes also name files that were left out, which `paths` does not hold.
std::string Disguise::note(const std::string& real) const {
    Strings words = split(text(real), ' ');
    for (std::string& word : words) {
        if (!word.starts_with("anon") && RE2::PartialMatch(word, *any_word_)) {
            word = "…";
        }
    }
    return join(words, " ");
}

void Disguise::apply(StudentView& student) const {
    student.error = text(student.error);
    student.main_file = path(student.main_file);
    student.chosen_main_file = path(student.chosen_main_file);
    for (std::string& other : student.other_main_files) {
        other = path(other);
    }
    for (std::string& line : student.notes) {
        line = note(line);
    }
    for (SectionView& section : student.sections) {
        for (CriterionView& criterion : section.criteria) {
            Evidence& evidence = criterion.evidence;
            for (std::string* part : {&evidence.message, &evidence.seen, &evidence.report}) {
                *part = part->empty() ? "" : text(*part);
            }
            for (Utterance& utterance : evidence.conversation) {
                utterance.text = text(utterance.text);
            }
            if (evidence.source) {
                evidence.source->file = path(evidence.source->file);
                evidence.source->text = text(evidence.source->text);
            }
        }
    }
}

}  // namespace grader::store
