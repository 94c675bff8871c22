% Runs one goal, and notes the paths that it gives as answers or hands to its printers.
:- module(grader_watch, [watch_printers/0, trial/2, report_run/2]).
:- set_module(base(system)).
:- use_module(library(lists)).
:- use_module(grader_bounded).
:- use_module(grader_channel).
:- use_module(grader_loader).
:- use_module(grader_moves).
:- use_module(grader_roles).
:- use_module(grader_states).

watch_printers :-
    nb_setval(grader_printing, true),
    forall(( printer(Predicate), head_of(Predicate, Head), compound(Head) ),
           '$wrap_predicate'(user:Head, grader, _, Original,
                             grader_watch:printing(Head, Original))).

% Only the outermost call that is given a path or a state is noted.
printing(Head, Original) :-
    (   b_getval(grader_printing, false),
        \+ b_getval(grader_steering, off),
        note_shown(Head)
    ->  b_setval(grader_printing, true),
        b_getval(grader_steering, Steering),
        b_setval(grader_steering, off),
        Original,
        b_setval(grader_steering, Steering),
        b_setval(grader_printing, false)
    ;   Original
    ).

note_shown(Head) :-
    check_printed,
    acyclic_term(Head),
    ( is_noted(Head) -> true ; note_arguments(Head) ).

% The same path may be found in many ways.
is_noted(Term) :-
    term_hash(Term, Hash),
    nonvar(Hash),
    recorded(grader_noted_paths, Hash-Term).

remember(Term) :-
    term_hash(Term, Hash),
    ( var(Hash) -> true ; recordz(grader_noted_paths, Hash-Term) ).

note_arguments(Head) :-
    findall(Path, ( arg(_, Head, Argument), paths_in(Argument, Paths), member(Path, Paths) ), All),
    (   All \== []
    ->  forall(member(Path, All), note_few(path(printed, Path))),
        remember(Head)
    ;   states_in(Head, [First|More]),
        append([First|More], Values),
        state_text(Values, Text),
        note_few(step(Text))
    ).

note_few(Note) :-
    flag(grader_noted, Count, Count + 1),
    ( Count < 600 -> note(Note) ; true ).

note_answer(Results) :-
    check_printed,
    trail(States),
    (   acyclic_term(Results), \+ is_noted(Results-States)
    ->  remember(Results-States),
        note_few(answer(States)),
        forall(member(Result, Results), note_result(Result)),
        findall(Text, ( member(State, States), State \== unknown, state_text(State, Text) ), Trail),
        ( Trail == [] -> true ; note_few(path(trail, Trail)) )
    ;   true
    ).

note_result(Result) :-
    paths_in(Result, Paths),
    forall(member(Path, Paths), note_few(path(answer, Path))),
    (   Paths == [], is_list(Result), Result = [_|_], \+ decode(Result, _)
    ->  term_text(Result, Text),
        note_few(path(unread, [Text]))
    ;   true
    ).

run(Goal, Limit, Then, Ending) :-
    forget_notes,
    flag(grader_noted, _, 0),
    forall(recorded(grader_noted_paths, _, Key), erase(Key)),
    copy_term(Goal, Copy),
    term_variables(Copy, Results),
    undone(steered(free, ( b_setval(grader_printing, false), user:Copy, note_answer(Results),
                           Then )),
           Limit, Ending).

% How well a goal serves to start a search:
%   4  it gives a path from end to end         1  it shows something, and expands nothing
%   3  it answers, having begun at one end     0  it does nothing
%   2  it begins at one end                   -1  it was given the wrong arguments
trial(Goal, Score) :-
    run(Goal, 60000, stop(answered), _),
    notes(expanded(_, _), Expanded),
    notes(answer(_), Answers),
    printed(Text),
    (   Expanded = [expanded(_, First)|_], \+ end_state(First)
    ->  Score = -1
    ;   notes(path(_, _), Paths), member(path(Source, Path), Paths), Source \== trail,
        is_whole(Path)
    ->  Score = 4
    ;   Expanded \== []
    ->  ( Answers == [], Text == "" -> Score = 2 ; Score = 3 )
    ;   ( notes(path(_, _), [_|_]) ; string_length(Text, Length), Length > 40 )
    ->  Score = 1
    ;   Score = 0
    ).

is_whole(Path) :-
    forall(end_state(State),
           ( state_text(State, Text), member(Step, Path), sub_atom(Step, _, _, _, Text) )).

a_path_repeats :-
    notes(path(_, _), Paths),
    member(path(_, Path), Paths),
    is_whole(Path),
    append(_, [Step, _|Later], Path),
    memberchk(Step, Later),
    !.

% A search that seems to detect cycles is given longer.
report_run(Goal, Cycles) :-
    job(inferences(Usual)),
    run(Goal, Usual, true, First),
    (   First == limit, Cycles == ends, \+ a_path_repeats
    ->  Longer is 4 * Usual,
        run(Goal, Longer, true, Ending)
    ;   Ending = First
    ),
    ( Ending == circling -> Fields = [limit] ; Ending =.. Fields ),
    report([ending|Fields]),
    notes(answer(_), Answers),
    length(Answers, Count),
    flag(grader_expansions, Expansions, Expansions),
    term_variables(Goal, Results),
    length(Results, ResultCount),
    report([counts, Count, Expansions, ResultCount]),
    printed(Text),
    report([printed, Text]),
    notes(path(_, _), Paths),
    list_to_set(Paths, Distinct),
    forall(member(path(Source, Path), Distinct), report([path, Source|Path])),
    notes(step(_), Steps),
    forall(member(step(Step), Steps), report([step, Step])).
