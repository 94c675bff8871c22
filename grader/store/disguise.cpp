#include "grader/store/disguise.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grader/base/disk.hpp"
#include "grader/base/lists.hpp"
#include "grader/intake/name_words.hpp"

namespace grader::store {

Disguise::Disguise(const StudentSummary& student, const Strings& paths,
                   std::shared_ptr<const Names> everyone)
    : names_(std::move(everyone)) {
    Strings own = student.other_ids;
    append(own, {student.id, student.name});
    for (const std::string& name : own) {
        append(own_words_, intake::name_words(name.substr(0, name.find('@'))));
    }
    if (!names_) {
        names_ = std::make_shared<const Names>(own);
    }
    for (const std::string& file : paths) {
        const Strings parts = split(file, '/');
        for (const std::string& part : parts) {
            const std::string stem = &part == &parts.back() ? fs::path(part).stem().string() : part;
            if (stem == student.id || holds_own_name(stem) || names_->hidden(stem) != stem) {
                renamed_.emplace(part, fmt::format("anon{}{}", renamed_.size() + 1,
                                                   names_->hidden(part.substr(stem.size()))));
            }
        }
    }
}

/// A file's name matters little, so the student's own names count in any case, however short.
bool Disguise::holds_own_name(const std::string& file_name) const {
    for (const std::string& word : intake::name_words(file_name)) {
        for (const std::string& own : own_words_) {
            if (own.size() > 2
                    ? contains(word, own)
                    : own.size() == 2 && (word.starts_with(own) || word.ends_with(own))) {
                return true;
            }
        }
    }
    return false;
}

std::string Disguise::path(const std::string& real) const {
    Strings parts = split(real, '/');
    for (std::string& part : parts) {
        if (const auto found = renamed_.find(part); found != renamed_.end()) {
            part = found->second;
        } else {
            part = names_->hidden(part);
        }
    }
    return join(parts, "/");
}

std::string Disguise::text(std::string real) const {
    for (const auto& [name, shown] : renamed_) {
        real = contains(name, ".") ? replace_all(std::move(real), name, shown)
                                   : replace_all(std::move(real), name + "/", shown + "/");
    }
    return names_->hidden(real);
}

/// Notes also name files that were left out, which `paths` does not hold.
std::string Disguise::note(const std::string& real) const {
    Strings words = split(text(real), ' ');
    for (std::string& word : words) {
        const bool names_a_file = word.find_first_of("./_") < word.size() - 1;
        if (!word.starts_with("anon") && names_a_file && holds_own_name(word)) {
            word = "…";
        }
    }
    return join(words, " ");
}

void Disguise::apply(StudentView& student) const {
    const auto hide = [&](std::optional<SourceLine>& line) {
        if (line) {
            line = SourceLine{path(line->file), line->number, text(line->text)};
        }
    };
    student.error = text(student.error);
    student.main_file = path(student.main_file);
    student.chosen_main_file = path(student.chosen_main_file);
    for (std::string& other : student.other_main_files) {
        other = path(other);
    }
    for (std::string& line : student.notes) {
        line = note(line);
    }
    for (LineComment& comment : student.line_comments) {
        comment.file = path(comment.file);
        comment.code = text(comment.code);
    }
    for (SectionView& section : student.sections) {
        for (CriterionView& criterion : section.criteria) {
            Evidence& evidence = criterion.evidence;
            for (std::string* part :
                 {&evidence.message, &evidence.expected, &evidence.seen, &evidence.report}) {
                *part = part->empty() ? "" : text(*part);
            }
            for (Utterance& utterance : evidence.conversation) {
                utterance.text = text(utterance.text);
            }
            hide(evidence.source);
            for (Repair& repair : evidence.repairs) {
                repair.line = {path(repair.line.file), repair.line.number, text(repair.line.text)};
                repair.hint = text(repair.hint);
                repair.before = text(repair.before);
                repair.after = text(repair.after);
            }
            evidence.working = text(evidence.working);
            for (Unknown& unknown : evidence.unknowns) {
                unknown.words = text(unknown.words);
            }
            for (Fault& fault : criterion.faults) {
                hide(fault.line);
            }
        }
    }
}

}  // namespace grader::store
