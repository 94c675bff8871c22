% Results go to descriptor 3, so that nothing a program prints can pass for one.
:- module(grader_channel, [open_channel/0, report/1, report_crash/1, term_text/2, error_text/2]).
:- set_module(base(system)).
:- use_module(library(apply)).

open_channel :-
    open('/proc/self/fd/3', append, _, [alias(grader_channel), encoding(utf8), bom(false)]).

% One record is one line of fields with tabs between them.
report([Kind|Fields]) :-
    write(grader_channel, Kind),
    maplist(write_field, Fields),
    nl(grader_channel),
    flush_output(grader_channel).

write_field(Field) :-
    format(string(Text), '~w', [Field]),
    replace('\\', '\\\\', Text, Step1),
    replace('\t', '\\t', Step1, Step2),
    replace('\n', '\\n', Step2, Escaped),
    format(grader_channel, '\t~w', [Escaped]).

replace(Old, New, Text, Result) :-
    atomic_list_concat(Pieces, Old, Text),
    atomic_list_concat(Pieces, New, Result).

report_crash(Text) :-
    format(grader_channel, '\x1e\crash~n~w~n', [Text]),
    flush_output(grader_channel).

% A term as it could be typed, with `_` for each variable.
term_text(Term, Text) :-
    copy_term_nat(Term, Copy),
    term_variables(Copy, Variables),
    maplist(=('$VAR'('_')), Variables),
    (   acyclic_term(Copy)
    ->  format(string(Text), '~W', [Copy, [quoted(true), numbervars(true), module(user)]])
    ;   Text = "..."
    ).

% The system's own words for an error, on one line, and without our predicates' names.
error_text(error(existence_error(procedure, Qualified), _), Text) :-
    !,
    strip_module(Qualified, _, Name),
    format(string(Text), 'Unknown procedure: ~q', [Name]).
error_text(error(resource_error(_), _), "Stack limit exceeded") :-
    !.
error_text(error(Formal, _), Text) :-
    catch(message_to_string(error(Formal, _), Message), _, fail),
    !,
    split_string(Message, "\n", " ", [Text|_]).
error_text(Ball, Text) :-
    term_text(Ball, Thrown),
    string_concat("Unhandled exception: ", Thrown, Text).
