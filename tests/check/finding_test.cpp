#include "grader/check/ledger.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

using check::Driven;
using check::Finding;
using check::Proof;

Finding lost_to(Fault fault, const std::string& message = "Wrong.") {
    return Finding::no(Proof::run(Driven::as_meant), {message}, std::move(fault));
}

}  // namespace

TEST_CASE("a no whose proof has a gap is a doubt", "[ledger]") {
    CHECK(Finding::no(Proof::run(Driven::by_guess), {"Wrong."}).is_unsure());
    CHECK(Finding::no(Proof::quoted_line(), {"Wrong."}).is_unsure());
    CHECK(Finding::no(Proof::quoted_line(), {.source = SourceLine{"a.py", 1}}).is_no());

    const Finding partly = Finding::no(Proof::search({"a.py", "b.py"}, {"a.py"}), {"No loop."});
    CHECK(partly.is_unsure());
    CHECK_THAT(partly.evidence.message, Has("`b.py`"));
    const Finding wholly = Finding::no(Proof::search({"a.py"}, {"a.py"}), {"No loop."});
    CHECK(wholly.faults.at(0).kind == Fault::Kind::absent);
}

TEST_CASE("the parts of a check give the worst outcome, and every fault", "[ledger]") {
    Finding whole;
    whole.add(Finding::cannot_tell({"Unclear."}));
    CHECK(whole.is_unsure());
    whole.add(lost_to(Fault::wrong("one"), "First."));
    whole.add(lost_to(Fault::wrong("one")));
    CHECK(whole.is_forgivable());
    whole.add(lost_to({}));
    whole.add(Finding::yes());
    CHECK(whole.evidence.message == "First.");
    CHECK(whole.faults.size() == 2);
    CHECK(!whole.is_forgivable());
}

TEST_CASE("the ledger forgives only what has been paid for under the same name", "[ledger]") {
    check::Ledger ledger;
    Fault area = Fault::wrong("area");
    area.origins = {{"a.py", 2}, {"a.py", 3}};
    ledger.findings.push_back(ledger.under_once("x", lost_to(area)));
    ledger.findings.push_back(ledger.under_once("x", lost_to(Fault::absent("loop"))));

    CHECK(ledger.findings.front().is_no());
    CHECK(ledger.under_once("x", lost_to(Fault::wrong("area"))).is_forgiven());
    area.origins = {{"a.py", 3}, {"a.py", 4}};
    CHECK(ledger.under_once("x", lost_to(area)).is_forgiven());
    area.origins = {{"a.py", 4}};
    CHECK(ledger.under_once("x", lost_to(area)).is_no());
    CHECK(ledger.under_once("y", lost_to(Fault::wrong("area"))).is_no());
    CHECK(ledger.under_once("x", lost_to(Fault::wrong("volume"))).is_no());
    CHECK(ledger.under_once("x", lost_to(Fault::absent("loop"))).is_no());
}

TEST_CASE("a corrected fault is charged to a mark that was earned, or else noted", "[ledger]") {
    check::Ledger ledger{{Finding::yes(), Finding::cannot_tell({})}};
    const Strings notes =
        ledger.enter({lost_to({}, "One."), lost_to({}, "Two."), lost_to({}, "Three."),
                      lost_to({Fault::Kind::build, "area"}, "Four.")},
                     {{0, 0}, {1, 0}, {2, 1}});
    CHECK(notes == Strings{"Two.", "Three.", "Four."});
    CHECK(ledger.findings.front().evidence.message == "One. The slip costs this mark only.");
    CHECK(ledger.findings.back().is_unsure());
    CHECK(ledger.left_out("Area").value_or(Finding()).evidence.message == "Four.");
    CHECK(!ledger.left_out("volume"));
}

TEST_CASE("marks are linked by their faults, whatever the messages say", "[ledger]") {
    using check::have_one_cause;
    const Finding missing = lost_to({}, "One wording.").named("total");
    CHECK(have_one_cause(missing, lost_to({}, "Another.").named("total")));
    CHECK(!have_one_cause(missing, lost_to({}, "One wording.").named("mean")));
    CHECK(!have_one_cause(lost_to({}), lost_to({})));

    CHECK(have_one_cause(missing.in_doubt("Perhaps."), missing.in_doubt()));
    CHECK(!have_one_cause(missing.in_doubt(), missing));
    CHECK(!have_one_cause(Finding::cannot_tell({"Unclear."}), Finding::cannot_tell({"Unclear."})));

    const Finding wrong = lost_to(Fault::wrong("sum"));
    CHECK(!have_one_cause(wrong, wrong));
    CHECK(have_one_cause(wrong.named("2 + 3"), wrong.named("2 + 3")));
    CHECK(!have_one_cause(wrong.named("2 + 3"), wrong.named("2 + 4")));
    const Finding crash = lost_to({Fault::Kind::crash, "KeyError"});
    CHECK(have_one_cause(crash.named("2 + 3"), crash.named("2 + 4")));
}

}  // namespace grader::test
