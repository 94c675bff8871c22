% Answers one query, or lists the predicates of an answer.
:- module(grader_ask, [ask/0, list_predicates/0]).
:- set_module(base(system)).
:- use_module(library(lists)).
:- use_module(grader_bounded).
:- use_module(grader_channel).
:- use_module(grader_graph).
:- use_module(grader_loader).

prepare :-
    open_channel,
    confine,
    load_answer(_),
    report_loading,
    draw_graph.

ask :-
    prepare,
    job(inferences(Limit)),
    forall(directive(Goal, _), bounded(once(user:Goal), Limit, _)),
    job(query(Text)),
    (   catch(term_string(Query, Text, [variable_names(Bindings), module(user)]), _, fail),
        callable(Query)
    ->  forall(subgoal(Query, _), true),
        bounded(( user:Query, report_answer(Bindings) ), Limit, Ending),
        Ending =.. Fields,
        report([ending|Fields])
    ;   report([unreadable])
    ),
    report([done]),
    leave.

report_answer(Bindings) :-
    findall(Text, ( member(Name = Value, Bindings), \+ sub_atom(Name, 0, _, _, '_'),
                    term_text(Value, Shown), format(string(Text), '~w = ~w', [Name, Shown]) ),
            Texts),
    (   Texts == []
    ->  report([answer, true])
    ;   atomic_list_concat(Texts, ', ', Line),
        report([answer, Line])
    ),
    flag(grader_answers, Before, Before + 1),
    job(answers(Most)),
    ( Before + 1 >= Most -> stop(enough) ; true ).

list_predicates :-
    prepare,
    forall(own(Predicate), report_predicate(Predicate)),
    report([done]),
    leave.

report_predicate(Predicate) :-
    once(place_of(Predicate, File:Line)),
    findall(x, ( own_clause(Predicate, _, Body), Body == true ), Facts),
    findall(x, ( own_clause(Predicate, _, Body), Body \== true ), Rules),
    length(Facts, FactCount),
    length(Rules, RuleCount),
    ( recursive(Predicate) -> Recursive = yes ; Recursive = no ),
    findall(Text, ( reaches(Predicate, Callee), indicator(Callee, Text) ), Callees),
    indicator(Predicate, Name),
    report([predicate, Name, File, Line, FactCount, RuleCount, Recursive|Callees]).

indicator(Name/Arity, Text) :-
    format(string(Text), '~w/~d', [Name, Arity]).
