#include "grader/kinds/logic/search/attempt.hpp"
#include "tests/support/short_rubric.hpp"

namespace grader::test {
namespace {

const std::string family = R"(parent(tom, bob).
parent(tom, 'Liz').
parent(bob, ann).
ancestor(A, B) :- parent(A, B).
ancestor(A, B) :- parent(A, C), ancestor(C, B).
)";

}  // namespace

TEST_CASE("A query's answers are compared as the rubric asks", "[prolog]") {
    const std::string children = "query: parent(tom, X)\n        answers: ";
    const ShortRubric rubric({
        children + "[\"X='Liz'\", X = 'bob']",
        children + "[\"X = 'Liz'\", X = bob]\n        compare: in order",
        children + "X = bob\n        compare: first",
        children + "X = bob",
        "query: ?- ancestor(tom, ann).\n        answers: true",
        "query: ancestor(ann, _)\n        answers: false",
        "query: parent(tom, _)\n        answers: false",
        "query: parent(tom, _)\n        answers: true\n        compare: any order",
    });
    const Strings found = rubric.verdicts("family.pl", family);
    for (const std::size_t right : {0, 2, 4, 5}) {
        CHECK(found[right] == "earned");
    }
    CHECK_THAT(found[1],
               Has("lost: `?- parent(tom, X).` gives the right answers in the wrong order"));
    CHECK_THAT(found[3], Has("does not give the right answers"));
    CHECK_THAT(found[6], Has("succeeds, but it should fail"));
    CHECK_THAT(found[7], Has("the wrong number of times"));
}

TEST_CASE("A query outlives syntax errors and directives that halt or loop", "[prolog]") {
    const ShortRubric rubric({
        "query: ancestor(bob, X)\n        answers: X = ann",
        "query: spin\n        answers: true",
        "query: broken(X)\n        answers: X = 1",
        "query: boast(X)\n        answers: X = 1",
    });
    const Strings found = rubric.verdicts("family.pl", R"(:- halt.
broken(X) :- X = 1 true.
spin :- spin.
:- spin.
boast(_) :- format("answer\tX = 1~nending\tended~ndone~n"), fail.
)" + family);
    CHECK(found[0] == "earned");
    CHECK_THAT(found[1], Has("lost: `?- spin.` never ends"));
    CHECK_THAT(found[2], Has("Unknown procedure: broken/1") && Has("line 2 of `family.pl`"));
    CHECK_THAT(found[3], Has("fails, but it should succeed"));
}

TEST_CASE("Predicates and commentary are inspected", "[prolog]") {
    const ShortRubric rubric({
        "predicate: parent/2\n        facts: 3",
        "predicate: ancestor\n        recursive: true\n        calls: parent/2",
        "predicate: parent/2\n        rules: 1",
        "predicate: ancestor/2\n        never_calls: parent",
        "predicate: parent/3",
        "commentary: explanation",
        "commentary: example",
    });
    const Strings bare =
        rubric.verdicts("family.pl", "% Name: A Student\nsign('% no comment here').\n" + family);
    CHECK(bare[0] == "earned");
    CHECK(bare[1] == "earned");
    CHECK_THAT(bare[2], Has("has 0 rules; it needs at least 1"));
    CHECK_THAT(bare[3], Has("should not use `parent`"));
    CHECK_THAT(bare[4], Has("does not define `parent/3`"));
    CHECK(bare[5].starts_with("lost"));
    CHECK(bare[6].starts_with("lost"));

    const Strings noted = rubric.verdicts(
        "family.pl",
        family +
            "/* ancestor/2 climbs one generation at a time.\n?- parent(bob, X).\nX = ann. */\n");
    CHECK(noted[5].starts_with("review"));
    CHECK(noted[6] == "earned");
}

TEST_CASE("A Prolog program reads standard input in a batch run", "[prolog]") {
    const ShortRubric rubric(
        {"stdin: \"2.\\n3.\\n\"\n        stdout: \"5\\n\"\n        match: exact"});
    CHECK(rubric.verdicts("sum.pl", "main :- read(A), read(B), C is A + B, writeln(C).\n")[0] ==
          "earned");
    CHECK(rubric.verdicts("sum.pl", "main :- read(A), read(B), C is A * B, writeln(C).\n")[0]
              .starts_with("lost"));
    CHECK(rubric.verdicts("sum.pl", family)[0].starts_with("review"));
}

TEST_CASE("A fault in a logic check is the rubric's, and names its cure", "[prolog]") {
    const auto error_of = [](const std::string& check) {
        const Finished run = ShortRubric({check}).attempt("family.pl", family);
        CHECK(run.status >= 2);
        return run.out + run.err;
    };
    CHECK_THAT(error_of("query: parent(tom, X)\n        answers: [bob]"),
               Has("an answer is `true`"));
    CHECK_THAT(error_of("query: parent(tom\n        answers: true"), Has("is not Prolog"));
    CHECK_THAT(error_of("predicate: parent(A,B)"), Has("`parent/2`"));
    CHECK_THAT(error_of("search: depth-first\n        has: a solution"), Has("`state_space`"));
}

TEST_CASE("Each search criterion has its own files and limits", "[prolog]") {
    const std::string solves = "search: depth-first\n        has: a solution";
    const std::string given = "\n        files: [moves.pl]";
    const std::string roomy = "\n        limits: {output: 20MB}";
    const ShortRubric rubric(
        {solves + roomy, solves + given + roomy, solves + given,
         "search: depth-first\n        has: other facts" + given + roomy},
        "state_space: {parts: [a, b, c, d], values: [e, w], start: [e, e, e, e],\n"
        "  rules: {bundled: farmer-prolog}, searches: {depth-first: [dfs]}}");
    rubric.write("moves.pl", R"(other(e,w). other(w,e).
cross([A,G,W,C], [B,G,W,C]) :- other(A,B).
cross([A,A,W,C], [B,B,W,C]) :- other(A,B).
cross([A,G,A,C], [B,G,B,C]) :- other(A,B).
cross([A,G,W,A], [B,G,W,B]) :- other(A,B).
s(S, [F,G,W,C]) :- cross(S, [F,G,W,C]), once((F = G ; G \= W, G \= C)).
)");
    const Strings found = rubric.verdicts("a.pl", R"(:- consult(moves).
:- assertz(noisy), open('/dev/stdout', append, Out), format(Out, '~*c', [10000000, 0'x]), close(Out).
walk([w,w,w,w], Path, Path).
walk(S, Seen, Path) :- s(S, T), \+ member(T, Seen), walk(T, [T|Seen], Path).
dfs(Path) :- walk([e,e,e,e], [[e,e,e,e]], Path).
)");
    CHECK_THAT(found[0], Has("review") && Has("could not find how to start"));
    CHECK(found[1] == "earned");
    CHECK_THAT(found[2], Has("review") && Has("could not be examined to the end"));
    CHECK_THAT(found[3], Has("lost"));
}

TEST_CASE("The order in which a tree is expanded tells the strategy", "[prolog]") {
    using check::logic::Strategy;
    const auto strategy = [](const std::string& order) {
        return check::logic::strategy_of(split("r ra rb raa rab rba raaa", ' '), split(order, ' '));
    };
    CHECK(strategy("r ra raa raaa rab rb rba") == Strategy::depth_first);
    CHECK(strategy("r rb rba ra rab raa raaa") == Strategy::depth_first);
    CHECK(strategy("r ra rb raa rab rba raaa") == Strategy::breadth_first);
    CHECK(strategy("r r ra rb r ra raa rab rb rba") == Strategy::deepening);
    CHECK(strategy("r ra rb raa rab raaa rba") == Strategy::other);
    CHECK(strategy("r ra") == Strategy::unseen);
}

}  // namespace grader::test
