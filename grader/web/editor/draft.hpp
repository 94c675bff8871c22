#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "grader/authoring/editing/rubric_text.hpp"
#include "grader/web/editor/adviser.hpp"
#include "grader/web/editor/fairness.hpp"

namespace grader::web {

/// What the desk knows of a draft beside its rubric.
struct AboutDraft {
    std::string file;        ///< The rubric's YAML, from the draft's folder.
    std::string origin;      ///< Stands for the rubric that it was opened from, or last used as.
    std::string class_name;  ///< The class that it was opened from, if any.
    std::string sheet;       ///< The task, as text.
    Strings notes;           ///< On how the documents were read.
    std::map<std::string, std::string> details;  ///< What else the scheme says of each line.
    std::set<std::string> declined;              ///< The lines whose proposals are not wanted.

    static bool exists(const fs::path& folder);
    static AboutDraft read(const fs::path& folder);
    void write(const fs::path& folder) const;
};

/// A rubric that is being edited. Each change is on disk at once, sound or not, and is tried in
/// the background. Threads may share it.
class Draft {
public:
    /// The folder, in a draft's own, that holds the rubric and its files.
    static constexpr const char* files_folder = "files";

    /// Something that keeps the rubric from being read.
    struct Fault {
        int line = 0;  ///< 0 if it has none.
        std::string message;
    };
    struct State {
        std::string text;
        std::vector<Fault> faults;
        AboutDraft about;
        Advice advice;
        Fairness fairness;
    };

    explicit Draft(fs::path folder);

    std::string name() const { return folder_.filename(); }
    std::string url(const std::string& page = "") const;
    const fs::path& file() const { return file_; }
    std::string text() const;
    AboutDraft about() const;
    /// These two also start whatever work in the background is due.
    Fairness fairness();
    State state();
    /// Stops that work, until it is next asked about.
    void rest();
    /// Waits until the model answer has been studied. Throws InputError if there is none.
    std::shared_ptr<const authoring::Proposer> proposer();
    /// The lines that carry marks.
    authoring::MarkScheme scheme() const;
    /// The model answer's files.
    Files model() const;

    /// Returns the number of the change. Throws InputError, and changes nothing, if it would
    /// spoil a sound rubric.
    std::int64_t edit(const std::function<void(authoring::RubricText&)>& change);
    /// Takes any text. Throws InputError if the draft is no longer as it `was`.
    void replace(const std::string& was, const std::string& text);
    /// Throws InputError unless this was the latest change.
    void undo(std::int64_t change);
    void note(const std::function<void(AboutDraft&)>& change);

private:
    void read(std::string text);
    void start_trial();
    void save(const std::string& text);

    fs::path folder_;
    mutable std::mutex mutex_;
    AboutDraft about_;
    fs::path file_;
    std::string text_;
    std::vector<Fault> faults_;
    Model model_;  ///< Of the last text that had no faults.
    std::string version_;
    std::int64_t changes_ = 0;
    std::string earlier_text_;
    Adviser adviser_;
    Background<Fairness> trial_;
};

}  // namespace grader::web
