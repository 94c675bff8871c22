% Runs an answer as a program: its directives, or else its `main`.
:- module(grader_launch, [launch/0, converse/0]).
:- set_module(base(system)).
:- use_module(grader_channel).
:- use_module(grader_loader).

launch :-
    open_channel,
    prompt(_, ''),
    load_answer(Main),
    forall(directive(Goal, Place), run(Goal, Place)),
    (   directive(Goal, _), starts_program(Goal)
    ->  true
    ;   entry(Name), once(place_of(Name/0, Place))
    ->  run(Name, Place)
    ;   directive(_, _)
    ->  true
    ;   faulty(Place, _, Text)
    ->  crash(Text, Place)
    ;   crash("No entry point", Main:0)
    ),
    halt(0).

% For a person: loads the answer, and gives the system's own prompt.
converse :-
    load_answer(_),
    forall(faulty(File:Line, _, Text), format('~w:~d: left out: ~w~n', [File, Line, Text])),
    forall(directive(Goal, _), ignore(catch(user:Goal, Ball, print_message(error, Ball)))),
    set_prolog_flag(debug_on_error, false),
    prolog.

entry(Name) :-
    ( Name = main ; Name = go ; Name = start ; Name = run ; Name = play ),
    own(Name/0).

% A directive that only sets up data leaves `main` still to be run.
starts_program(Goal) :-
    callable(Goal),
    functor(Goal, Name, Arity),
    (   own(Name/Arity)
    ;   Name == main
    ;   memberchk(Name, [',', ;, ->, \+, forall, catch, once, ignore]),
        arg(_, Goal, Inner),
        starts_program(Inner)
    ).

% Failure is no fault: it is how a failure-driven loop finishes.
run(Goal, Place) :-
    ignore(catch(user:Goal, Ball, ( error_text(Ball, Text), crash(Text, Place) ))).

% A predicate is often unknown because its clause was left out, and then that is the real fault.
crash(Text, Place) :-
    (   sub_string(Text, 0, _, _, "Unknown procedure"),
        faulty(File:Line, _, Cause)
    ->  true
    ;   Place = File:Line,
        Cause = Text
    ),
    flush_output(user_output),
    format(string(Report), '~w:~d: ~w', [File, Line, Cause]),
    report_crash(Report),
    halt(1).
