#include "grader/kinds/suite/suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/base/hash.hpp"
#include "grader/check/combine.hpp"
#include "grader/check/packages.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/suite/runner.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/registry.hpp"

namespace grader::check {
namespace {

using TestFindings = std::map<std::string, Finding>;

/// While visible tests run, the file holds no hidden one, so an answer cannot quote it in an error.
TestFindings run_group(Answer& answer, const SuiteGroup& group) {
    // A hidden test may rely on what the visible ones before it did, so those run again.
    Strings kept = group.visible == nullptr ? Strings() : group.visible->tests;
    append(kept, group.tests);
    const std::set<std::string> distinct(kept.begin(), kept.end());
    return run_suite(answer,
                     {{group.file.path, languages::with_only(*group.language, group.file, kept)},
                      {distinct.begin(), distinct.end()},
                      group.setup.files,
                      group.needs},
                     group.setup);
}

/// A test that the reference fails is the suite's fault or the machine's.
bool fails_for_the_reference(Answer& answer, SuiteGroup& group, const std::string& test) {
    const std::lock_guard lock(group.mutex);
    if (!group.on_reference) {
        TestFindings found;
        for (const Submission& reference : answer.context().references) {
            Answer model = rubric_program(answer.context(), answer.sandbox(), reference);
            if (found.empty() && &model.language() == group.language) {
                found = run_group(model, group);
            }
        }
        group.on_reference = std::move(found);
    }
    return group.on_reference->contains(test) && !group.on_reference->at(test).is_yes();
}

Finding judge_tests(Answer& answer, SuiteGroup& group, const std::string& key,
                    const Strings& tests) {
    if (&answer.language() != group.language) {
        return Finding::cannot_tell(
                   {fmt::format("These tests are for {}, and your answer is in {}.",
                                group.language->title(), answer.language().title())})
            .named("language");
    }
    const auto& findings =
        answer.shared<TestFindings>(key, [&] { return run_group(answer, group); });
    Finding result;
    for (const std::string& test : tests) {
        Finding finding = findings.at(test);
        if (finding.is_no() && fails_for_the_reference(answer, group, test)) {
            finding = finding.in_doubt("The teacher's own solution does not pass this test here.");
            finding.faults.push_back(fault_of_the_suite());
        }
        result.add(std::move(finding));
    }
    return result;
}

/// A name stands for a test, whatever its class, or for all of a class.
Strings chosen_tests(const yaml::Value& list, const std::vector<languages::SuiteTest>& all) {
    Strings chosen;
    Strings known;
    for (const languages::SuiteTest& test : all) {
        append(known, split(test.name, '.'));
        if (!list) {
            chosen.push_back(test.name);
        }
    }
    for (const yaml::Value& item : list.items()) {
        const std::string name = replace_all(replace_all(item.text(), "::", "."), "#", ".");
        const std::size_t before = chosen.size();
        for (const languages::SuiteTest& test : all) {
            if (test.name == name || is_among(name, split(test.name, '.'))) {
                chosen.push_back(test.name);
            }
        }
        if (chosen.size() == before && item.is_text()) {
            const auto meant = nearest(name.substr(name.find_last_of('.') + 1), known);
            item.fault(fmt::format("the suite has no test `{}`; {}", item.text(),
                                   meant ? "did you mean `" + *meant + "`?"
                                         : "name a function, a class or `Class.method`"));
        }
    }
    if (list && list.items().empty()) {
        list.fault("`tests` is empty; name a test, or leave it out to ask for all of them");
    }
    return chosen;
}

}  // namespace

const languages::Language* suite_language(const std::string& path) {
    for (const languages::Language* language : languages::all_languages()) {
        if (language->frameworks() != nullptr && languages::is_written_in({path, ""}, *language)) {
            return language;
        }
    }
    return nullptr;
}

Strings Suites::visible_tests(const File& file) const {
    Strings tests;
    for (const auto& [key, group] : groups) {
        if (group.file == file && !group.hidden) {
            append(tests, group.tests);
        }
    }
    return tests;
}

CheckPointer read_suite(yaml::Fields& fields, const Scope& scope) {
    yaml::Fields inner(fields.required("suite"));
    const yaml::Value path = inner.required("file");
    const yaml::Value names = inner.optional("tests");
    if (path.path().empty()) {
        return nullptr;
    }
    const File file{path.path().filename(), path.file_content()};
    const languages::Language* language = suite_language(file.path);
    const Suites& suites = *scope.context.part<Suites>();
    auto [known, is_new] = suites.listings.try_emplace(fingerprint(Files{file}));
    Suites::Listing& listing = known->second;
    if (is_new && language != nullptr) {
        listing = {language->frameworks()->tests_in(file), language->frameworks()->needed_by(file)};
    }
    if (listing.tests.empty()) {
        path.fault(fmt::format("`{}` holds no tests; give a file for pytest, unittest or JUnit",
                               path.text()));
        return nullptr;
    }
    const Strings tests = chosen_tests(names, listing.tests);
    const std::string shared = known->first + fingerprint_of(scope.setup);
    const std::string key = shared + (scope.hidden ? " hidden" : "");
    SuiteGroup& group = suites.groups[key];
    group.visible = scope.hidden ? &suites.groups[shared] : nullptr;
    group.language = language;
    group.file = file;
    group.needs = listing.needs;
    group.setup = scope.setup;
    group.hidden = scope.hidden;
    append(group.tests, tests);
    for (const languages::Extra& extra : listing.needs) {
        scope.context.part<Packages>()->names.insert(extra.package);
    }
    return check_from(
        [&group, key, tests](Answer& answer) { return judge_tests(answer, group, key, tests); });
}

}  // namespace grader::check
