% Says what each fact tells about the state space.
:- module(grader_facts, [report_facts/0, holds_route/1]).
:- set_module(base(system)).
:- use_module(library(lists)).
:- use_module(grader_channel).
:- use_module(grader_graph).
:- use_module(grader_loader).
:- use_module(grader_moves).
:- use_module(grader_roles).
:- use_module(grader_states).

report_facts :-
    forall(( own(Predicate), \+ is_procedure(Predicate), fact(Predicate, Fact, File:Line),
             kind(Predicate, Fact, Kind) ),
           report([fact, Kind, File, Line])).

% The base case of a search or of a printer is no datum.
is_procedure(Predicate) :-
    (   recursive(Predicate)
    ;   printer(Predicate)
    ;   head_of(Predicate, Head), searches(Head)
    ).

fact(Predicate, Fact, File:Line) :-
    head_of(Predicate, Fact),
    compound(Fact),
    clause(user:Fact, true, Clause),
    clause_property(Clause, line_count(Line)),
    once(place_of(Predicate, File:_)).

% `start` or `data`; `perhaps_start` or `perhaps_data` where its meaning is not clear.
kind(Predicate, Fact, Kind) :-
    states_in(Fact, States),
    job(start(Start)),
    (   \+ relation(Predicate, _, _, _, _, _), holds_route(Fact),
        \+ ( Predicate = Name/_, sub_atom(Name, _, _, _, states) )
    ->  fail
    ;   memberchk(Start, States), only_ends(Predicate)
    ->  ( Kind = start ; job(goal(Goal)), memberchk(Goal, States), Kind = data )
    ;   States \== []
    ->  Kind = data
    ;   stateless_kind(Fact, Kind)
    ).

% A list of states from end to end, or a long list of actions.
holds_route(Term) :-
    subterm(Term, List),
    is_list(List),
    ground(List),
    paths_in(List, [Path|_]),
    states_in(List, States),
    (   States == []
    ->  part_count(Count),
        length(Path, Length),
        Length > Count + 1
    ;   States = [_,_,_|_],
        forall(end_state(End), memberchk(End, States))
    ),
    !.

% Not a table of moves or of safe states, in which the start is one row among many.
only_ends(Predicate) :-
    \+ relation(Predicate, _, _, _, _, _),
    findall(Fact, fact(Predicate, Fact, _), Facts),
    (   forall(( member(Fact, Facts), states_in(Fact, States), member(State, States) ),
               end_state(State))
    ->  true
    ;   % As in `state(initial, ...)`.
        job(start(Start)),
        member(Fact, Facts), states_in(Fact, [Start]), arg(_, Fact, Label), atom(Label),
        member(Word, [start, init]), sub_atom(Label, 0, _, _, Word)
    ->  true
    ).

stateless_kind(Fact, Kind) :-
    findall(Value, ( subterm(Fact, Word), atomic(Word), value_of(Word, Value) ), Values),
    findall(Part, ( subterm(Fact, Part), names_part(Part) ), Parts),
    sort(Values, Distinct),
    job(start([First|_])),
    (   ( subterm(Fact, Term), Term \== Fact, is_pattern(Term) ; is_pattern(Fact) )
    ->  Kind = data
    ;   Distinct = [_,_|_], Parts == []
    ->  Kind = data
    ;   Parts = [_,_], Values == [], \+ ( arg(_, Fact, List), compound(List) )
    ->  Kind = data
    ;   Parts \== [], Distinct == [First]
    ->  ( Kind = perhaps_start ; Kind = perhaps_data )
    ;   % The states are in some form that is not recognised.
        \+ relation(_, _, _, _, _, _), ground(Fact),
        ( \+ form(_) ; arg(_, Fact, Argument), compound(Argument) ),
        once(core(_))
    ->  ( Kind = perhaps_start ; Kind = perhaps_data )
    ;   ( Parts \== [] ; Values \== [] )
    ->  Kind = perhaps_data
    ).
