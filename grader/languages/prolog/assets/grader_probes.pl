% Experiments on a search that starts: which moves it takes, in which order it expands states,
% and whether it ends where there are cycles.
:- module(grader_probes, [probe_search/2, report_relations/1]).
:- set_module(base(system)).
:- use_module(library(lists)).
:- use_module(grader_bounded).
:- use_module(grader_channel).
:- use_module(grader_graph).
:- use_module(grader_moves).
:- use_module(grader_states).

:- dynamic used/1, offered/2.

run(Goal, Steering, Limit, Ending, States) :-
    forget_notes,
    copy_term(Goal, Copy),
    undone(steered(Steering, user:Copy), Limit, Ending),
    notes(expanded(_, _), Notes),
    findall(State, member(expanded(_, State), Notes), States),
    forall(( member(expanded(Predicate, _), Notes), \+ used(Predicate) ), assertz(used(Predicate))).

% Fails if the search never asks for a move.
probe_search(Goal, Cycles) :-
    retractall(used(_)),
    run(Goal, instead([]), 20000, _, [Root|_]),
    end_state(Root),
    run(Goal, free, 20000, _, _),
    findall(Predicate, used(Predicate), Relations),
    report_offers(Relations),
    findall(State, ( state(State), \+ end_state(State), accepts(Goal, Root, State) ), Accepted),
    forall(member(State, Accepted), ( state_text(State, Text), report([accepts, Text]) )),
    follow([[Root]], Goal, [Root], Reached),
    probe_order(Goal, Root, Accepted),
    probe_cycles(Goal, Reached, Cycles).

% For a search that does not start: the outermost relations that it would have used, or else all.
report_relations(Goal) :-
    findall(Predicate, ( relation(Predicate, _, _, _, _, _),
                         once(goal_reaches(Goal, Predicate)) ), Reached),
    (   Reached == []
    ->  findall(Predicate, relation(Predicate, _, _, _, _, _), All)
    ;   All = Reached
    ),
    findall(Predicate, ( member(Predicate, All),
                         \+ ( member(Outer, All), reaches(Outer, Predicate) ) ), Outermost),
    report_offers(Outermost).

report_offers(Relations) :-
    retractall(offered(_, _)),
    forall(member(Name/Arity, Relations), report([relation, Name, Arity])),
    forall(( member(Predicate, Relations), state(From), moves_of(Predicate, From, To),
             \+ offered(From, To) ),
           ( assertz(offered(From, To)), report_pair(offers, From, To) )).

report_pair(Kind, From, To) :-
    state_text(From, FromText),
    state_text(To, ToText),
    report([Kind, FromText, ToText]).

% The test for safety may be in the search, so offer it the state and see whether it goes on.
accepts(Goal, Root, State) :-
    run(Goal, instead([Root-State]), 6000, _, Expanded),
    memberchk(State, Expanded).

% Leads the search along its own moves to each state in turn, and tries each move from there.
follow([], _, Reached, Reached).
follow([Path|Paths], Goal, Before, Reached) :-
    last(Path, From),
    findall(Longer, ( offered(From, To), \+ end_state(To), \+ memberchk(To, Path),
                      append(Path, [To], Longer), takes(Goal, Longer, From, To),
                      \+ memberchk(To, Before) ), New),
    findall(State, ( member(Longer, New), last(Longer, State) ), States),
    append(Before, States, After),
    append(Paths, New, Next),
    follow(Next, Goal, After, Reached).

takes(Goal, Path, From, To) :-
    run(Goal, along(Path), 20000, Ending, _),
    (   Ending == arrived
    ->  report_pair(takes, From, To)
    ;   report_pair(refuses, From, To),
        fail
    ).

% The puzzle may be too narrow, or its moves too faulty, to show an order. So the search is given
% a tree instead. A node's name is its parent's and one letter more.
probe_order(Goal, Root, Accepted) :-
    paired([ra, rb, raa, rab, rba, rbb, raaa, rbaa], Accepted, Others),
    Nodes = [r-Root|Others],
    findall(Parent-Child, ( member(Name-Child, Others), sub_atom(Name, 0, _, 1, Above),
                            memberchk(Above-Parent, Nodes) ), Pairs),
    run(Goal, instead(Pairs), 60000, _, Expanded),
    findall(Name, member(Name-_, Nodes), Names),
    findall(Name, ( member(State, Expanded), memberchk(Name-State, Nodes) ), Order),
    report([tree|Names]),
    report([order|Order]).

paired([Name|Names], [State|States], [Name-State|Pairs]) :-
    !,
    paired(Names, States, Pairs).
paired(_, _, []).

% A few states, with their cycles and without the goal: only cycle detection ends this.
probe_cycles(Goal, Reached, Cycles) :-
    findall(State, ( nth1(Index, Reached, State), Index =< 4 ), Few),
    (   (   run(Goal, among(Few), 100000, Ending, _), memberchk(Ending, [limit, circling])
        ;   run(Goal, among(Reached), 100000, Ending, _), Ending == circling
        )
    ->  Cycles = loops
    ;   notes(revisited(_), Revisits), member(revisited(State), Revisits), \+ end_state(State)
    ->  Cycles = bounded
    ;   Cycles = ends
    ),
    report([cycles, Cycles]).
