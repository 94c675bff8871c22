#pragma once

#include <set>

#include "grader/program/repair/change.hpp"
#include "grader/program/repair/idioms.hpp"
#include "grader/program/variant.hpp"

namespace grader::repair {

/// One file with many changes built in, each behind a test of a number, so that one build or one
/// process can try them all. Its loops count their steps, and so stop at the same point on any
/// machine.
class Switchboard {
public:
    /// `tree` is of the file of `base` that the changes are to. Both must outlive this.
    Switchboard(const program::Variant& base, const syntax::Tree& tree, Changes changes);

    const Changes& changes() const { return changes_; }
    /// Whether the change is built in. Its number there is one more than its index.
    bool holds(std::size_t index) const { return units_[index].has_value(); }
    /// Whether a compiler blamed it, so that it is not worth a build of its own.
    bool was_refused(std::size_t index) const {
        return !tree_.table().is_script && blamed_.contains(index);
    }
    std::size_t size() const;

    /// The program, which acts as `base` until it is given a number.
    const program::Variant& program() const { return program_; }
    /// Where that has the name of one of the file's subprograms.
    syntax::Node moved(const syntax::Node& name) const;

    /// Leaves out the changes that a failed build blames, or else half. False if none is left.
    bool leave_out(const languages::Build& failed);

    /// `base` with one change, which shares this build if it can. If it `is_whole`, checks read the
    /// switchboard itself: that is slower, but what they rewrite in it is then built only once.
    program::Variant copy_with(std::size_t index, bool is_whole = false) const;

private:
    /// The bytes of the statement or block that a change is a copy of.
    using Unit = std::pair<std::size_t, std::size_t>;

    void compose();
    void write(std::string& out, Unit whole, std::vector<Unit>::const_iterator& next,
               const std::vector<Unit>& units) const;

    const program::Variant& base_;
    const syntax::Tree& tree_;
    const Idioms& idioms_;
    Changes changes_;
    std::vector<std::optional<Unit>> units_;
    std::set<std::size_t> blamed_;
    syntax::Tree composed_;
    std::shared_ptr<const std::string> text_;
    program::Variant program_;
};

/// A try in which the loops of one file count their steps.
program::Variant counting_steps(const program::Variant& base, const std::string& path);

}  // namespace grader::repair
