% Runs a student's goal under a limit on inferences, which is the same on every machine.
:- module(grader_bounded, [confine/0, bounded/3, undone/3, stop/1, printed/1, check_printed/0,
                           silently/1, leave/0]).
:- set_module(base(system)).
:- use_module(grader_channel).

:- meta_predicate bounded(0, +, -), undone(0, +, -), silently(0).

most_printed(100000).

% From here on `halt` ends a goal and not the process, and no goal starts the debugger.
confine :-
    open_null_stream(Null),
    set_stream(Null, alias(grader_null)),
    set_stream(Null, alias(user_error)),
    set_prolog_flag(stack_limit, 128_000_000),
    set_prolog_flag(debug_on_error, false),
    set_prolog_flag(toplevel_prompt, ''),
    prompt(_, ''),
    '$wrap_predicate'(system:halt(_), grader, _, _, grader_bounded:stop(halted)),
    '$wrap_predicate'(system:abort, grader, _, _, grader_bounded:stop(halted)),
    '$wrap_predicate'(system:trace, grader, _, _, true).

leave :-
    unwrap_predicate(system:halt/1, grader),
    halt(0).

% The reason outlives the exception, which a program's own `catch` may swallow.
stop(Reason) :-
    (   nb_current(grader_stopped, none)
    ->  nb_setval(grader_stopped, Reason)
    ;   true
    ),
    throw(grader_stop).

% Asks for every answer. Ending is `ended`, `limit`, `error(Text)`,
% `undefined_predicate(Text)`, or a reason given to stop/1.
bounded(Goal, Limit, Ending) :-
    nb_setval(grader_stopped, none),
    with_output_to(string(Text), redirected(Goal, Limit, Result)),
    most_printed(Most),
    (   sub_string(Text, 0, Most, _, Start)
    ->  nb_setval(grader_printed, Start)
    ;   nb_setval(grader_printed, Text)
    ),
    nb_getval(grader_stopped, Reason),
    ending(Reason, Result, Ending).

redirected(Goal, Limit, Result) :-
    current_output(Capture),
    stream_property(Terminal, alias(user_output)),
    set_stream(Capture, alias(user_output)),
    catch(call_with_inference_limit(\+ (Goal, fail), Limit, Result), Ball, Result = threw(Ball)),
    set_output(Capture),
    set_stream(Terminal, alias(user_output)).

ending(none, Result, Ending) :-
    !,
    (   ( Result = inference_limit_exceeded ; Result = threw(error(resource_error(_), _)) )
    ->  Ending = limit
    ;   Result = threw(Ball)
    ->  error_text(Ball, Text),
        (   Ball = error(existence_error(procedure, _), _)
        ->  Ending = undefined_predicate(Text)
        ;   Ending = error(Text)
        )
    ;   Ending = ended
    ).
ending(Reason, _, Reason).

% The same, and what the goal asserts or retracts is then undone.
undone(Goal, Limit, Ending) :-
    snapshot(bounded(Goal, Limit, Ending)).

% What the latest goal printed.
printed(Text) :-
    nb_getval(grader_printed, Text).

% One inference can print any amount.
check_printed :-
    character_count(user_output, Count),
    most_printed(Most),
    (   Count > Most
    ->  stop(limit)
    ;   true
    ).

silently(Goal) :-
    current_output(Output),
    switch_output(grader_null, Output),
    Goal,
    switch_output(Output, grader_null).

switch_output(Forwards, _) :-
    set_output(Forwards).
switch_output(_, Backwards) :-
    set_output(Backwards),
    fail.
