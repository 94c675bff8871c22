% Finds the goals that start each search: the answer's own examples, its directives, and the
% predicates at the top of its call graph, with the start and goal states filled in if need be.
:- module(grader_entries, [find_entries/1, entry/4]).
:- set_module(base(system)).
:- use_module(library(lists)).
:- use_module(grader_graph).
:- use_module(grader_loader).
:- use_module(grader_moves).
:- use_module(grader_roles).
:- use_module(grader_states).
:- use_module(grader_watch).

% entry(Tag, Goal, Origin, Score). The origin is one of:
%   example, directive, outer   the student's own way in
%   inner                       it needs no arguments, but another entry calls it
%   guessed                     we chose its arguments
%   probe                       the same, behind an entry that does not work
:- dynamic entry/4.

find_entries(Examples) :-
    forall(( member(Example, Examples), is_about_the_puzzle(Example) ), offer(Example, example)),
    forall(directive(Goal, _), offer(Goal, directive)),
    findall(Callers-Predicate, ( known(Predicate), callers(Predicate, Callers) ), Keyed),
    keysort(Keyed, CallersFirst),
    forall(( member(_-Predicate, CallersFirst), general_goal(Predicate, Goal) ),
           offer_predicate(Goal)).

callers(Predicate, Count) :-
    findall(x, ( reaches(Caller, Predicate), \+ reaches(Predicate, Caller) ), Callers),
    length(Callers, Count).

% An example may search between other states, or test a helper.
is_about_the_puzzle(Example) :-
    states_in(Example, States),
    forall(member(State, States), end_state(State)).

general_goal(Predicate, Goal) :-
    head_of(Predicate, Goal),
    (   switch(Predicate, Index)
    ->  mode_word(Word),
        arg(Index, Goal, Word)
    ;   true
    ).

offer(Goal, Origin) :-
    forall(( piece(Goal, Piece), tags(Piece, [Tag]), trial(Piece, Score),
             (   works(Piece, Score)
             ;   Origin == directive, Piece == Goal
             ) ),
           add_entry(Tag, Piece, Origin, Score)).

works(Goal, Score) :-
    (   Score >= 2
    ->  true
    ;   Score =:= 1,
        ( searches(Goal) -> \+ expands(Goal), starts_itself(Goal) ; true )
    ).

expands(Goal) :-
    goal_reaches(Goal, Moves),
    relation(Moves, _, _, _, _, _).

add_entry(Tag, Goal, Origin, Score) :-
    ( entry(Tag, Known, _, _), Known =@= Goal -> true ; assertz(entry(Tag, Goal, Origin, Score)) ).

offer_predicate(Goal) :-
    tags(Goal, Tags),
    (   Tags = [Tag]
    ->  offer_one(Tag, Goal)
    ;   Tags = [_,_|_]
    ->  ( is_called(Goal, _, _) -> true ; offer(Goal, outer) )
    ;   % With no search in it, it may still show a path that was typed in.
        predicate_of(Goal, Predicate),
        \+ reaches(_, Predicate),
        \+ searches(Goal),
        trial(Goal, Score),
        Score >= 1
    ->  add_entry(none, Goal, outer, Score)
    ;   true
    ).

is_called(Goal, Tag, Score) :-
    predicate_of(Goal, Predicate),
    entry(Tag, Caller, _, Score),
    \+ predicate_of(Caller, Predicate),
    once(goal_reaches(Caller, Predicate)).

offer_one(Tag, Goal) :-
    trial(Goal, Score),
    (   is_called(Goal, _, _)
    ->  offer_inner(Tag, Goal, Score)
    ;   works(Goal, Score), \+ ( Score < 4, \+ starts_itself(Goal), searches(Goal) )
    ->  add_entry(Tag, Goal, outer, Score)
    ;   predicate_of(Goal, Predicate), entry(Tag, Shown, example, _),
        goal_reaches(Shown, Predicate)
    ->  true
    ;   best_arguments(Goal, Filled, Best)
    ->  add_entry(Tag, Filled, guessed, Best)
    ;   starts_itself(Goal)
    ->  add_entry(Tag, Goal, outer, 0)
    ;   add_entry(Tag, Goal, guessed, 0)
    ).

offer_inner(Tag, Goal, Score) :-
    (   searches(Goal), starts_itself(Goal), works(Goal, Score)
    ->  add_entry(Tag, Goal, inner, Score)
    ;   named(Goal, _), predicate_of(Goal, Predicate), \+ core(Predicate),
        best_arguments(Goal, Filled, 4)
    ->  add_entry(Tag, Filled, inner, 4)
    ;   is_called(Goal, Outer, _), ( Outer == Tag ; Tag = core(_) ),
        entry(Outer, _, _, Working), Working >= 2
    ->  true
    ;   searches(Goal), best_arguments(Goal, Filled, Best)
    ->  (   is_called(Goal, Outer, _), ( Outer == Tag ; Tag = core(_) )
        ->  ( entry(Outer, _, guessed, _) -> Origin = guessed ; Origin = probe ),
            add_entry(Outer, Filled, Origin, Best)
        ;   add_entry(Tag, Filled, guessed, Best)
        )
    ;   true
    ).

% It needs no arguments: it has none, or names the start state before any search begins.
starts_itself(Goal) :-
    job(start(Start)),
    (   term_variables(Goal, [])
    ;   states_in(Goal, [_|_])
    ;   \+ form(_)
    ;   before_search(Goal, [], Head-Body),
        ( states_in(Head-Body, States), memberchk(Start, States) ; spells_out(Body, Start) )
    ),
    !.

before_search(Goal, Seen, Clause) :-
    subgoal(Goal, Inner),
    predicate_of(Inner, Predicate),
    \+ memberchk(Predicate, Seen),
    \+ core(Predicate),
    \+ relation(Predicate, _, _, _, _, _),
    own_clause(Predicate, Head, Body),
    ( Clause = Head-Body ; before_search(Body, [Predicate|Seen], Clause) ).

spells_out(Body, State) :-
    subgoal(Body, Goal),
    Goal =.. [_|Arguments],
    same_length(State, Items),
    append([_, Items, _], Arguments),
    decode(Items, State).

best_arguments(Goal, Filled, Score) :-
    searches(Goal),
    Best = best(none, 1),
    (   filling(Goal, Attempt),
        trial(Attempt, Result),
        arg(2, Best, Before),
        Result > Before,
        nb_setarg(1, Best, Attempt),
        nb_setarg(2, Best, Result),
        Result >= 4
    ->  true
    ;   true
    ),
    Best = best(Filled, Score),
    Filled \== none.

filling(Goal, Filled) :-
    copy_term(Goal, Filled),
    term_variables(Filled, Arguments),
    ( relation(_, _, _, _, _, Form) -> true ; form(Form) ),
    job(start(StartState)),
    job(goal(GoalState)),
    encode(Form, StartState, Start),
    encode(Form, GoalState, End),
    inputs(Start, End, Inputs),
    ( append(Inputs, _, Arguments) ; Arguments = [_|Later], Inputs = Later ),
    predicate_of(Filled, Predicate),
    ( own(Predicate) -> \+ \+ clause(user:Filled, _) ).

inputs(Start, End, Inputs) :-
    member(Inputs,
           [ [Start], [Start, End], [Start, [Start]], [Start, End, [Start]], [Start, []],
             [Start, End, []], [[[Start]]], [[[Start]], End], [[Start]], [[Start], End], [End],
             [[], Start], [[], Start, End], [End, [[Start]]], [End, [Start]], [Start, [Start], End],
             [[[Start]], []], [[[Start]], End, []], [[[Start]], [], End], [[Start], []],
             [[Start], End, []], [Start, End, [Start], []], [Start, [Start], []]
           ]).
inputs(Start, End, Inputs) :-
    is_list(Start),
    member(Rest, [[], End, [[Start]], [[]]]),
    append(Start, Rest, Inputs).
