% Saves the whole harness as one state, which starts quickly.
:- module(grader_compile, [save_harness/0]).
:- use_module(grader_ask, []).
:- use_module(grader_launch, []).
:- use_module(grader_survey, []).

save_harness :-
    qsave_program('harness.state', [autoload(false), class(development), goal(true),
                                    toplevel(halt), init_file(none)]).
