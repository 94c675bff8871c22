% Runs one goal, and notes the paths that it gives as answers or hands to its printers.
:- module(grader_watch, [watch_printers/0, trial/2, report_run/1]).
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
    findall(Path, ( arg(_, Head, Argument), paths_in(Argument, Paths), member(Path, Paths) ), All),
    (   All \== []
    ->  forall(member(Path, All), note_few(path(printed, Path)))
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
    flag(grader_expansions, Expansions, Expansions),
    note_few(answer(Expansions)),
    forall(( member(Result, Results), acyclic_term(Result), paths_in(Result, Paths),
             member(Path, Paths) ),
           note_few(path(answer, Path))),
    trail(States),
    findall(Text, ( member(State, States), State \== unknown, state_text(State, Text) ), Trail),
    ( Trail == [] -> true ; note_few(path(trail, Trail)) ).

run(Goal, Limit, Then, Ending) :-
    forget_notes,
    flag(grader_noted, _, 0),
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

report_run(Goal) :-
    job(inferences(Limit)),
    run(Goal, Limit, true, Ending),
    Ending =.. Fields,
    report([ending|Fields]),
    notes(answer(_), Answers),
    length(Answers, Count),
    flag(grader_expansions, Expansions, Expansions),
    report([counts, Count, Expansions]),
    printed(Text),
    report([printed, Text]),
    notes(path(_, _), Paths),
    list_to_set(Paths, Distinct),
    forall(member(path(Source, Path), Distinct), report([path, Source|Path])),
    notes(step(_), Steps),
    forall(member(step(Step), Steps), report([step, Step])).
