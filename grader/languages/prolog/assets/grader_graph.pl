% Which predicate calls which. Clauses that were left out count too: they show what was meant.
:- module(grader_graph, [draw_graph/0, own_clause/3, subgoal/2, subterm/2, predicate_of/2,
                         calls/2, reaches/2, goal_reaches/2, recursive/1, broken/3, known/1,
                         does/2, goal_does/2, effect/2, title_hides_clause/1]).
:- set_module(base(system)).
:- use_module(library(lists)).
:- use_module(grader_loader).

:- dynamic
    calls/2,
    passes/2,   % The second is given as an argument, to be called by another predicate
    reaches/2,
    recursive/1,
    title_hides_clause/1,
    broken/3.   % Predicate, File:Line, message

draw_graph :-
    forall(faulty(Place, Last, Message), note_broken(Place, Last, Message)),
    forall(( own_clause(Caller, _, Body), subgoal(Body, Goal) ),
           ( predicate_of(Goal, Callee), add(calls(Caller, Callee)) )),
    forall(( calls(_, call/_) -> own_clause(Caller, _, Body), passed(Body, Callee) ),
           add(passes(Caller, Callee))),
    forall(known(Predicate), note_reach(Predicate)).

add(Fact) :-
    ( Fact -> true ; assertz(Fact) ).

known(Predicate) :-
    (   own(Predicate)
    ;   setof(Broken, Place^Message^broken(Broken, Place, Message), All),
        member(Predicate, All),
        \+ own(Predicate)
    ).

own_clause(Predicate, Head, Body) :-
    own(Predicate),
    head_of(Predicate, Head),
    clause(user:Head, Body).

predicate_of(Goal, Name/Arity) :-
    ( compound(Goal) -> compound_name_arity(Goal, Name, Arity) ; Name = Goal, Arity = 0 ).

subterm(Term, Term).
subterm(Term, Part) :-
    compound(Term),
    arg(_, Term, Inner),
    subterm(Inner, Part).

% Asking for a predicate's properties also loads its library, outside any limit on inferences.
subgoal(Goal, call(Goal)) :-
    var(Goal),
    !.
subgoal(Goal, Inner) :-
    ( Goal = _:Plain ; Goal = _^Plain ; Goal = (_>>Plain) ),
    !,
    subgoal(Plain, Inner).
subgoal(Goal, Inner) :-
    callable(Goal),
    (   Inner = Goal
    ;   predicate_of(Goal, Predicate),
        \+ own(Predicate),
        predicate_property(user:Goal, meta_predicate(Modes)),
        arg(Index, Modes, Mode),
        arg(Index, Goal, Closure),
        completed(Mode, Closure, Called),
        subgoal(Called, Inner)
    ).

completed(^, Goal, Goal).
completed(//, Closure, Goal) :-
    completed(2, Closure, Goal).
completed(Count, Closure, Goal) :-
    integer(Count),
    (   callable(Closure), Closure \= (_>>_), Closure \= _:_
    ->  Closure =.. Given,
        length(More, Count),
        append(Given, More, All),
        Goal =.. All
    ;   Goal = Closure
    ).

passed(Body, Name/Arity) :-
    subgoal(Body, Goal),
    compound(Goal),
    predicate_of(Goal, Receiver),
    own(Receiver),
    arg(_, Goal, Closure),
    callable(Closure),
    predicate_of(Closure, Name/Given),
    own(Name/Arity),
    Arity >= Given,
    once(( own_clause(Name/Arity, _, Rule), Rule \== true )),
    calls_a_variable(Receiver).

calls_a_variable(Receiver) :-
    closure([Receiver], calls, [], Reached),
    memberchk(call/_, Reached).

note_reach(Predicate) :-
    closure([Predicate], calls, [], Called),
    (   ( memberchk(Predicate, Called) ; calls(Predicate, repeat/0) )
    ->  assertz(recursive(Predicate))
    ;   true
    ),
    closure([Predicate], calls_or_passes, [], Reached),
    forall(member(Callee, Reached), assertz(reaches(Predicate, Callee))).

calls_or_passes(Caller, Callee) :-
    ( calls(Caller, Callee) ; passes(Caller, Callee) ).

closure([], _, Reached, Reached).
closure([Caller|Callers], Edge, Before, Reached) :-
    findall(Callee, ( call(Edge, Caller, Callee), \+ memberchk(Callee, Before) ), Found),
    sort(Found, New),
    append(New, Before, After),
    append(New, Callers, Next),
    closure(Next, Edge, After, Reached).

goal_reaches(Goal, Predicate) :-
    (   subgoal(Goal, Inner), predicate_of(Inner, Called)
    ;   passed(Goal, Called)
    ),
    ( Predicate = Called ; reaches(Called, Predicate) ).

% Whether a predicate, or one that it calls, `prints`, `reads`, `stores` or `compares`.
does(Predicate, Effect) :-
    effect(Effect, Names),
    once(( reaches(Predicate, Name/_), memberchk(Name, Names) )).

goal_does(Goal, Effect) :-
    effect(Effect, Names),
    once(( goal_reaches(Goal, Name/_), memberchk(Name, Names) )).

effect(prints, [write, writeln, print, format, writeq, writef, write_canonical, write_term,
                portray_clause, ansi_format, display, put_char, print_term]).
effect(reads, [read, read_term, get_char, get_code, get, get0, get_single_char,
               read_line_to_string, read_line_to_codes]).
effect(stores, [assert, asserta, assertz, retract, retractall, nb_setval, recorda, recordz]).
effect(compares, [\+, not, \=, \==, dif, memberchk, findall, bagof, setof]).

% A clause that cannot be read still has a name, and still names the predicates that it calls.
note_broken(File:First, Last, Message) :-
    setup_call_cleanup(open(File, read, Stream, [encoding(utf8)]), read_string(Stream, _, Text),
                       close(Stream)),
    split_string(Text, "\n", "", Lines),
    findall(Code, ( between(First, Last, Number), nth1(Number, Lines, Line),
                    split_string(Line, "%", "", [Code|_]) ), Codes),
    ( is_titled_clause(Codes) -> assertz(title_hides_clause(File:First)) ; true ),
    forall(broken_clause(Codes, Clause), note_broken_clause(Clause, File:First, Message)).

% Words that were not made a comment take the sound clause under them with them.
is_titled_clause([Title|Codes]) :-
    split_string(Title, "(:", "", [Words|_]),
    normalize_space(string(Plain), Words),
    ( Words == Title ; sub_string(Plain, _, _, _, " ") ; \+ is_name(Plain) ),
    \+ sub_string(Title, _, _, _, ":-"),
    (   atomic_list_concat(Codes, '\n', Text),
        catch(term_string(Clause, Text, [module(user)]), _, fail),
        compound(Clause)
    ->  true
    ;   is_titled_clause(Codes)
    ),
    !.

is_name(Text) :-
    string_code(1, Text, First),
    code_type(First, lower).

% A missing full stop takes the next clause with it.
broken_clause([First|Rest], Clause) :-
    (   append(Before, [Next|After], Rest), sub_string(Next, _, _, _, ":-")
    ->  (   atomic_list_concat([First|Before], ' ', Clause)
        ;   broken_clause([Next|After], Clause)
        )
    ;   atomic_list_concat([First|Rest], ' ', Clause)
    ).

note_broken_clause(Text, Place, Message) :-
    split_string(Text, " \t()[]{},;|.:-\\+=!<>'\"", "", Pieces),
    findall(Word, ( member(Piece, Pieces), Piece \== "", atom_string(Word, Piece) ), Words),
    (   Words = [Name|Mentioned],
        \+ sub_string(Message, _, _, _, "static procedure"),
        broken_head(Text, Name, Predicate)
    ->  assertz(broken(Predicate, Place, Message)),
        forall(( member(Word, Mentioned), mentioned(Word, Predicate, Callee) ),
               add(calls(Predicate, Callee)))
    ;   true
    ).

broken_head(Text, Name, Name/Arity) :-
    (   sub_atom(Text, Length, _, _, :-),
        sub_atom(Text, 0, Length, _, Start),
        catch(term_to_atom(Head, Start), _, fail),
        callable(Head),
        predicate_of(Head, Name/Arity)
    ->  true
    ;   own(Name/Arity)
    ->  true
    ;   atom_concat(Name, '(', Opening),
        sub_atom(Text, _, _, _, Opening),
        ( own_clause(_, _, Body), subgoal(Body, Goal), predicate_of(Goal, Name/Arity) -> true
        ; Arity = 1
        )
    ).

mentioned(Name, Name/Arity, Name/Arity) :-
    !.
mentioned(Name, _, Name/Arity) :-
    ( own(Name/Arity) ; broken(Name/Arity, _, _) ).
