% Finds the move relation by trying each predicate on some states, and stands between it and the
% search: to see which states are expanded, and to steer the search.
:- module(grader_moves, [find_relations/0, relation/6, watch_relations/0, steered/2, moves_of/3,
                         note/1, notes/2, forget_notes/0, trail/1]).
:- set_module(base(system)).
:- use_module(library(lists)).
:- use_module(grader_bounded).
:- use_module(grader_graph).
:- use_module(grader_loader).
:- use_module(grader_states).

:- meta_predicate steered(+, 0).

% relation(Predicate, Head, From, To, Gives, Form): From and To share variables with Head. Gives
% is `one` state, or a `list` of all the next states.
:- dynamic relation/6.

find_relations :-
    findall(Size-Predicate, ( own(Predicate), findall(x, reaches(Predicate, _), Reached),
                              length(Reached, Size) ), Sized),
    keysort(Sized, CalleesFirst),
    forall(member(_-Predicate, CalleesFirst), ignore(try_relation(Predicate, state))),
    (   relation(_, _, _, _, _, _)
    ->  true
    ;   forall(member(_-Predicate, CalleesFirst), ignore(try_relation(Predicate, path)))
    ),
    forall(( own(Predicate), \+ relation(Predicate, _, _, _, _, _), is_meant_to_move(Predicate) ),
           ignore(assume_relation(Predicate))).

% The rubric's name, or else two states in the head, are trusted even when no move works.
is_meant_to_move(Predicate) :-
    \+ recursive(Predicate),
    (   job(relation(Predicate))
    ->  true
    ;   \+ relation(_, _, _, _, _, _),
        reaches(Search, Predicate),
        recursive(Search),
        \+ does(Predicate, prints),
        own_clause(Predicate, Head, _),
        findall(x, ( arg(_, Head, Argument), is_pattern(Argument) ), [_,_])
    ->  true
    ).

try_relation(Predicate, Over) :-
    \+ recursive(Predicate),
    \+ does(Predicate, stores),
    \+ does(Predicate, reads),
    \+ ( reaches(Predicate, Search), recursive(Search), reaches(Search, Moves),
         relation(Moves, _, _, _, _, _) ),
    head_of(Predicate, Head),
    layout(Over, Head, From, To, Form),
    \+ \+ ( Form = form(From, _, _), clause(user:Head, _) ),
    sample_state(State),
    gives(Head, From, To, Form, State, Gives),
    !,
    adopt(Form),
    assertz(relation(Predicate, Head, From, To, Gives, Form)).

assume_relation(Predicate) :-
    head_of(Predicate, Head),
    layout(state, Head, From, To, Form),
    \+ \+ ( Form = form(From, _, _), copy_term(From, To), clause(user:Head, _) ),
    ( relation(_, _, _, _, _, Used) -> Used =@= Form ; true ),
    !,
    adopt(Form),
    assertz(relation(Predicate, Head, From, To, one, Form)).

layout(state, Head, From, To, Form) :-
    Head =.. [_|Arguments],
    length(Arguments, Arity),
    Arity =< 5,
    append(_, [From|Later], Arguments),
    member(To, Later),
    form(Form).
% Each part may be an argument of its own.
layout(state, Head, From, To, form(Slots, Slots, Words)) :-
    Head =.. [_|Arguments],
    part_count(Count),
    length(From, Count),
    length(To, Count),
    length(Slots, Count),
    append([_, From, _, To, _], Arguments),
    job(values(Values)),
    findall(Word, ( member(Value, Values), once(value_of(Word, Value)) ), Words).
layout(path, Head, From, To, Form) :-
    Head =.. [_, [From|Before], [To, From|Before]],
    form(Form).

sample_state(State) :-
    job(start(Start)),
    job(goal(Goal)),
    (   State = Start
    ;   State = Goal
    ;   Start = [_|Rest], Goal = [First|_], State = [First|Rest]
    ;   Start = [_,_|Rest], Goal = [First,Second|_], State = [First,Second|Rest]
    ).

gives(Head, From, To, Form, State, Gives) :-
    results(Head, From, To, Form, State, Results, Ending),
    Ending \== limit,
    member(Next, Results),
    (   decode(Next, Other)
    ->  Other \== State,
        \+ memberchk('_', Other),
        Gives = one
    ;   is_list(Next),
        states_in(Next, [First|More]),
        same_length(Next, [First|More]),
        \+ ( ( end_state(Seen) ; Seen = State ), memberchk(Seen, [First|More]) ),
        Gives = list
    ).

results(Head, From, To, Form, State, Results, Ending) :-
    undone(( encode(Form, State, From), close_path(Head), user:Head, recordz(grader_result, To) ),
           5000, Ending),
    findall(Result, ( recorded(grader_result, Result, Key), erase(Key) ), Results).

close_path(Head) :-
    ( arg(1, Head, Path), nonvar(Path), Path = [_|Before], var(Before) -> Before = [] ; true ).

% Every state that a relation gives after this one. An unbound part could be anything.
moves_of(Predicate, State, Next) :-
    relation(Predicate, Head, From, To, Gives, Form),
    results(Head, From, To, Form, State, Results, _),
    member(Result, Results),
    ( Gives == list -> is_list(Result), member(Term, Result) ; Term = Result ),
    (   ground(Term)
    ->  decode(Term, Next)
    ;   state(Next),
        encode(Form, Next, Term)
    ).

note(Note) :-
    recordz(grader_note, Note).

notes(Pattern, Notes) :-
    findall(Pattern, recorded(grader_note, Pattern), Notes).

forget_notes :-
    forall(recorded(grader_note, _, Key), erase(Key)),
    flag(grader_expansions, _, 0).

watch_relations :-
    nb_setval(grader_steering, off),
    nb_setval(grader_trail, []),
    forall(relation(Predicate, _, _, _, _, _),
           (   head_of(Predicate, Head),
               '$wrap_predicate'(user:Head, grader, _, Original,
                                 grader_moves:watched(Head, Original))
           )),
    forall(( own(Predicate), is_test(Predicate), head_of(Predicate, Head) ),
           '$wrap_predicate'(user:Head, grader_once, _, Original,
                             ( ground(Head) -> once(Original) ; Original ))).

% A test that succeeds in several ways multiplies a search's work, and changes none of its paths.
is_test(Predicate) :-
    \+ relation(Predicate, _, _, _, _, _),
    \+ ( ( Part = Predicate ; reaches(Predicate, Part) ),
         ( recursive(Part) ; relation(Part, _, _, _, _, _) ) ),
    \+ ( member(Effect, [prints, reads, stores]), does(Predicate, Effect) ),
    once(( calls(Search, Predicate),
           ( recursive(Search) ; reaches(Other, Search), recursive(Other) ),
           \+ relation(Search, _, _, _, _, _) )),
    head_of(Predicate, Head),
    \+ predicate_property(user:Head, dynamic).

% Steering is one of:
%   free                 the student's own moves
%   along(Path)          only those that follow this path; stops when its end is expanded
%   among(States)        only those that lead to one of these
%   instead(Pairs)       these From-To pairs in place of the student's moves
steered(Steering, Goal) :-
    b_setval(grader_steering, Steering),
    b_setval(grader_trail, []),
    Goal.

% The states that the current derivation has passed through.
trail(States) :-
    b_getval(grader_trail, Reversed),
    reverse(Reversed, States).

% With both states given, as when a printer asks what crossed, nothing is being expanded.
watched(Head, Original) :-
    b_getval(grader_steering, Steering),
    (   Steering \== off,
        relation(Predicate, Head, From, To, Gives, Form),
        \+ ground(To)
    ->  b_setval(grader_steering, off),
        ( decode(From, State) -> true ; State = unknown ),
        note_expansion(Predicate, State),
        Given = given([]),
        expand(Steering, State, move(Original, To, Gives, Form)),
        is_fresh(Head, Given),
        extend_trail(State, To),
        b_setval(grader_steering, Steering)
    ;   Original
    ).

% A move that is proved in two ways would double the work at each step, and show nothing new.
is_fresh(Head, Given) :-
    arg(1, Given, Before),
    \+ ( member(Earlier, Before), Earlier =@= Head ),
    nb_setarg(1, Given, [Head|Before]).

note_expansion(Predicate, State) :-
    check_printed,
    flag(grader_expansions, Count, Count + 1),
    b_getval(grader_trail, Trail),
    (   Count < 400
    ->  note(expanded(Predicate, State)),
        ( Trail = [State|Earlier], memberchk(State, Earlier) -> note(revisited(State)) ; true )
    ;   true
    ).

extend_trail(State, To) :-
    b_getval(grader_trail, Trail),
    (   decode(To, Next)
    ->  ( Trail = [State|_] -> Longer = [Next|Trail] ; Longer = [Next, State] ),
        length(Longer, Length),
        ( Length > 200 -> stop(circling) ; true ),
        b_setval(grader_trail, Longer)
    ;   true
    ).

expand(free, _, move(Original, _, _, _)) :-
    silently(Original).
expand(along(Path), State, Move) :-
    (   last(Path, State)
    ->  stop(arrived)
    ;   findall(Next, nextto(State, Next, Path), Allowed),
        expand(among(Allowed), State, Move)
    ).
expand(among(Allowed), _, move(Original, To, one, Form)) :-
    silently(Original),
    (   ground(To)
    ->  decode(To, Next),
        memberchk(Next, Allowed)
    ;   member(Next, Allowed),
        encode(Form, Next, To)
    ).
expand(among(Allowed), _, move(Original, To, list, _)) :-
    copy_term(Original-To, Copy-All),
    silently(Copy),
    findall(Term, ( member(Term, All), decode(Term, Next), memberchk(Next, Allowed) ), To).
expand(instead(Pairs), State, move(_, To, Gives, Form)) :-
    findall(Term, ( member(State-Next, Pairs), encode(Form, Next, Term) ), Terms),
    ( Gives == list -> To = Terms ; member(To, Terms) ).
