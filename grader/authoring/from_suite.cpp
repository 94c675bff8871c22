#include "grader/authoring/from_suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/authoring/draft.hpp"
#include "grader/authoring/names.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/base/assets.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/intake/intake.hpp"
#include "grader/kinds/suite/suite.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/syntax/names.hpp"

namespace grader::authoring {
namespace {

using languages::SuiteTest;

/// "Adds two numbers" for `Sums.test_adds_two_numbers`.
std::string title_from_name(const std::string& name) {
    Strings words = syntax::words_of_name(name.substr(name.find_last_of('.') + 1));
    if (words.size() > 1 && words.front() == "test") {
        words.erase(words.begin());
    }
    std::string title = join(words, " ");
    if (!title.empty() && title.front() >= 'a' && title.front() <= 'z') {
        title.front() = static_cast<char>(title.front() - 'a' + 'A');
    }
    return title;
}

class SuiteStarter {
public:
    void add_suite(const fs::path& path, Strings& data) {
        const File file{path.filename(),
                        decode_text(read_file(path, yaml::Document::largest_named_file))};
        const languages::Language* language = check::suite_language(file.path);
        std::vector<SuiteTest> tests =
            language == nullptr ? std::vector<SuiteTest>() : language->frameworks()->tests_in(file);
        if (tests.empty()) {
            throw InputError(path.string() +
                             ": no tests; give a file for pytest, unittest or JUnit");
        }
        if (language_ != nullptr && language_ != language) {
            throw InputError(path.string() +
                             ": this is in another language; give it a rubric of its own");
        }
        language_ = language;
        for (const std::string& name : language->frameworks()->companions()) {
            const fs::path companion = path.parent_path() / name;
            if (std::error_code ignored; fs::exists(companion, ignored)) {
                data.push_back(companion);
            }
        }
        suites_.push_back(
            {path, keep({"tests/" + file.path, file.content}, path), std::move(tests)});
    }

    void add_data(const Strings& paths) {
        Strings names;
        for (const fs::path path : paths) {
            const std::string name = scalar(keep(
                {"tests" / path.filename(), read_file(path, yaml::Document::largest_named_file)},
                path));
            if (!is_among(name, names)) {
                names.push_back(name);
            }
        }
        keys_ += names.empty() ? "" : "files: [" + join(names, ", ") + "]\n";
    }

    void add_solution(const std::string& path) {
        if (path.empty()) {
            keys_ +=
                "# reference: solution   # your own, so that a test which it fails costs nobody a "
                "mark\n";
            return;
        }
        for (const File& file : intake::read_answer(path).files) {
            keep({"solution/" + file.path, file.content}, path);
        }
        keys_ += "reference: solution\n";
    }

    Files files(const std::string& id) {
        const bool is_weighted = std::ranges::any_of(suites_, [](const Given& suite) {
            return std::ranges::any_of(
                suite.tests, [](const SuiteTest& test) { return test.weight.has_value(); });
        });
        std::string sections;
        for (const Given& suite : suites_) {
            sections += fmt::format("  - id: {}\n    criteria:\n",
                                    scalar(plain_name(languages::stem_of(suite.kept))));
            for (const SuiteTest& test : suite.tests) {
                sections += indented(criterion(suite, test, is_weighted), 6);
            }
        }
        files_.push_back(
            {rubric_name,
             fmt::format(fmt::runtime(asset("authoring/assets/new/from_suite.yaml.in")),
                         fmt::arg("id", scalar(id)), fmt::arg("total", format_number(total_)),
                         fmt::arg("keys", "languages: [" + language_->name() + "]\n" + keys_)) +
                 sections});
        load_draft(files_);
        return files_;
    }

private:
    struct Given {
        fs::path path;
        std::string kept;
        std::vector<SuiteTest> tests;
    };

    std::string keep(const File& file, const fs::path& from) {
        if (const File* same = languages::file_at(files_, file.path); same == nullptr) {
            files_.push_back(file);
        } else if (same->content != file.content) {
            throw InputError(from.string() + ": another file has this name; rename one");
        }
        return file.path;
    }

    std::string criterion(const Given& suite, const SuiteTest& test, bool is_weighted) {
        // As on Gradescope, a test with no weight among weighted ones earns nothing.
        const double marks =
            test.weight ? parse_number(*test.weight).value_or(-1) : (is_weighted ? 0 : 1);
        if (marks < 0) {
            throw InputError(fmt::format(
                "{}:{}: the weight of this test is `{}`; write it as a number, 0 or more",
                suite.path.string(), test.line, printable(test.weight.value_or(""))));
        }
        total_ += parse_number(format_number(marks)).value_or(0);
        const std::string last = test.name.substr(test.name.find_last_of('.') + 1);
        const bool is_alone = std::ranges::count_if(suite.tests, [&](const SuiteTest& other) {
                                  return is_among(last, split(other.name, '.'));
                              }) == 1;
        const std::string name = is_alone ? last : test.name;
        std::string id = name.substr(0, 150);
        for (int again = 2; !ids_.insert(id).second; ++again) {
            id = fmt::format("{}-{}", name.substr(0, 150), again);
        }
        return fmt::format(
            "- id: {}\n  title: {}\n  marks: {}\n{}  suite: {{file: {}, tests: [{}]}}{}\n",
            scalar(id), scalar(plain_name(test.title.empty() ? title_from_name(name) : test.title)),
            format_number(marks), test.is_hidden ? "  hidden: true\n" : "", scalar(suite.kept),
            scalar(name), test.disablers.empty() ? "" : "   # disabled in the file, but run here");
    }

    const languages::Language* language_ = nullptr;
    std::vector<Given> suites_;
    Files files_;
    std::string keys_;
    std::set<std::string> ids_;
    double total_ = 0;
};

}  // namespace

Files rubric_from_suites(const std::string& id, const Strings& suites, const std::string& solution,
                         Strings data) {
    SuiteStarter starter;
    for (const std::string& path : suites) {
        starter.add_suite(path, data);
    }
    starter.add_solution(solution);
    starter.add_data(data);
    return starter.files(id);
}

}  // namespace grader::authoring
