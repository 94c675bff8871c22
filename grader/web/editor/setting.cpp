#include <algorithm>

#include "grader/authoring/draft.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/rubric/load.hpp"
#include "grader/web/editor/documents.hpp"
#include "grader/web/editor/routes.hpp"
#include "grader/web/library/shelves.hpp"
#include "grader/web/rubric_choice.hpp"
#include "grader/web/rubric_copy.hpp"
#include "grader/web/wording.hpp"

namespace grader::web {
namespace {

Fields listed_draft(const Drafts& drafts, const std::string& name) {
    Fields fields;
    std::string title;
    try {
        const fs::path file =
            drafts.folder_of(name) / AboutDraft::read(drafts.folder_of(name)).file;
        fields.text("date", date_of(file));
        title = authoring::RubricText(read_file(file)).text_at({"title"});
    } catch (const InputError&) {
        fields.flag("faulty", true);  // Its own page says what is wrong.
    }
    return fields.text("link", "/drafts/" + name)
        .text("title", title.empty() ? "Draft " + name : title);
}

std::string origin_of(const fs::path& file) {
    return fingerprint(file.string() + read_file(file));
}

/// Makes a draft of the files that `fill` puts in a folder. It returns the rubric among them.
std::shared_ptr<Draft> new_draft(Drafts& drafts, AboutDraft about,
                                 const std::function<fs::path(const fs::path&)>& fill) {
    const std::string name = drafts.reserve();
    const fs::path folder = drafts.folder_of(name);
    const fs::path file = fill(folder / Draft::files_folder);
    read_file(file, yaml::Document::largest_file);
    about.file = file.lexically_relative(folder);
    about.write(folder);
    return drafts.open(name);
}

/// The draft that was opened from this rubric before, or else a new one.
std::shared_ptr<Draft> draft_from(Drafts& drafts, const fs::path& file) {
    const std::string origin = origin_of(file);
    for (const std::string& name : drafts.names()) {
        try {
            if (AboutDraft::read(drafts.folder_of(name)).origin == origin) {
                return drafts.open(name);
            }
        } catch (const InputError&) {
            continue;  // A damaged draft keeps no other from being opened.
        }
    }
    return new_draft(drafts, {.origin = origin},
                     [&](const fs::path& folder) { return copy_with_named_files(file, folder); });
}

/// The draft has just become the last of these versions. It may predate the one before.
std::string lessons_missed(const std::vector<Version>& versions, const AboutDraft& about) {
    if (versions.size() < 2) {
        return "";
    }
    const Version& earlier = versions[versions.size() - 2];
    return earlier.root == earlier.name || earlier.root == versions.back().root ||
                   origin_of(earlier.file) == about.origin
               ? ""
               : " It lacks what version " + std::to_string(versions.size() - 1) +
                     " learnt in Review: to keep that, edit that version under Rubrics.";
}

}  // namespace

Response setting_page(const Visit& visit) {
    Fields::List drafts;
    for (const std::string& name : visit.desk.drafts.names()) {
        drafts.push_back(listed_draft(visit.desk.drafts, name));
    }
    Fields::List rubrics;
    for (const OfferedRubric& rubric : offered_rubrics(visit.desk.classes)) {
        rubrics.emplace_back()
            .text("path", rubric.path)
            .text("title", rubric.title)
            .flag("own", rubric.own);
    }
    return framed({"Set an assignment", "editor_start",
                   Fields().list("drafts", drafts).list("rubrics", rubrics)});
}

Response start_draft(const Visit& visit) {
    const FirstDraft first = first_draft(visit.request);
    const auto draft = new_draft(visit.desk.drafts, first.about, [&](const fs::path& folder) {
        authoring::write_new_files(folder, first.files);
        return folder / authoring::rubric_name;
    });
    return reply({{"go", draft->url()}});
}

Response open_draft(const Visit& visit) {
    const Request& request = visit.request;
    Classes& classes = visit.desk.classes;
    unpack_rubric(*request.uploads);
    if (const auto dropped = request.uploads->files("rubric_files"); !dropped.empty()) {
        const fs::path brought = request.uploads->folder("rubric_files");
        const fs::path file = rubric_among(dropped).lexically_relative(brought);
        const auto draft = new_draft(visit.desk.drafts, {}, [&](const fs::path& folder) {
            copy_files(brought, folder);
            return folder / file;
        });
        return reply({{"go", draft->url()}});
    }
    const std::string class_name = request.field("class");
    std::string path = request.field("rubric");
    if (path.empty() && !class_name.empty()) {
        path = classes.open(class_name)->record().rubric_path();
    } else if (!is_copy(classes, path) &&
               std::ranges::count(offered_rubrics(classes), path, &OfferedRubric::path) == 0) {
        throw InputError("choose a rubric, or drop one in");
    }
    const auto draft = draft_from(visit.desk.drafts, path);
    if (!class_name.empty()) {
        draft->note([&](AboutDraft& about) { about.class_name = class_name; });
    }
    const std::string line = request.field("line");
    return reply({{"go", draft->url() + (line.empty() ? "" : "#" + anchor_of(line))}});
}

std::string try_dropped_rubric(const Visit& visit, const fs::path& file) {
    if (visit.request.uploads->files("rubric_files").empty()) {
        return "";
    }
    draft_from(visit.desk.drafts, file);
    return draw_recent_trial(visit, file);
}

std::string draw_recent_trial(const Visit& visit, const fs::path& file) {
    std::error_code absent;
    for (const auto& draft : visit.desk.drafts.opened()) {
        if (fs::exists(file, absent) && draft->about().origin == origin_of(file) &&
            draft->text() == decode_text(read_file(file))) {
            return draw("editor_trial", Fields().text("draft", draft->url()));
        }
    }
    return "";
}

Response replace_model(const Visit& visit) {
    const auto draft = draft_of(visit);
    const Brought brought = brought_by(*visit.request.uploads);
    if (brought.files.empty()) {
        throw InputError("choose your model answer, or a file that it reads");
    }
    for (const File& file : brought.files) {
        write_file(draft->file().parent_path() / file.path, file.content);
    }
    draft->edit([&](authoring::RubricText& rubric) { brought.enter(rubric); });
    return reply({{"go", draft->url()}, {"message", "The files were added."}});
}

Response use_draft(const Visit& visit) {
    const auto draft = draft_of(visit);
    Classes& classes = visit.desk.classes;
    const Draft::State state = draft->state();
    if (!state.faults.empty()) {
        throw InputError("the rubric cannot be used yet: " + state.faults.front().message);
    }
    // A class keeps this version, whatever becomes of the draft.
    const Scheme scheme = rubric::load(draft->file())->scheme;
    const fs::path copy =
        copy_with_named_files(draft->file(), copies_in(classes) / copy_name(scheme));
    draft->note([&](AboutDraft& about) { about.origin = origin_of(copy); });
    const std::string warning =
        lessons_missed(shelve(classes, copy, "Made in the editor", &scheme).versions, state.about);
    const std::string choice = "?rubric=" + url_encoded(copy.string());
    const std::string tried_on = visit.request.field("class");
    const std::string& name = tried_on.empty() ? state.about.class_name : tried_on;
    if (visit.request.field("for") == "class" && std::ranges::count(classes.names(), name) > 0) {
        return reply({{"go", classes.open(name)->url("mark") + choice},
                      {"message", "The edited rubric is chosen. Press “Mark again”." + warning}});
    }
    return reply({{"go", "/classes" + choice},
                  {"message", "Your rubric is chosen. Add the students’ work." + warning}});
}

Response delete_draft(const Visit& visit) {
    visit.desk.drafts.erase(visit.request.path.at(1));
    return reply({{"go", "/drafts"}, {"message", "The draft was deleted."}});
}

}  // namespace grader::web
