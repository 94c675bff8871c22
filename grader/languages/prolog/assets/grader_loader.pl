% Loads a student's files as the Prolog system does, but keeps back the directives that run goals.
:- module(grader_loader, [load_answer/1, job/1, directive/2, faulty/3, loaded/1, own/1,
                          place_of/2, head_of/2, report_loading/0, plain_term/2]).
:- set_module(base(system)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(grader_channel).

:- dynamic
    job/1,          % What the grader asks for
    answer_file/2,  % Name, absolute path
    directive/2,    % Goal, File:Line; in the order in which they would run
    deferred/2,     % The same, for those that wait until all is loaded
    faulty/3,       % File:Line, last line, message: a clause that was left out
    loaded/1,
    own/1,          % Name/Arity of each predicate that the student defines
    borrowing/1.

:- multifile user:term_expansion/2, user:message_hook/3.
:- dynamic user:term_expansion/2, user:message_hook/3.

% Reads the job. Loads its main file, and those of the rest that it needs but does not load.
load_answer(Main) :-
    forall(term_of('../grader/job.pl', Term), assertz(job(Term))),
    job(main(Main)),
    set_prolog_flag(optimise_unify, false),
    forall(job(file(File)), ( absolute_file_name(File, Path), assertz(answer_file(File, Path)) )),
    load_one(Main),
    borrow_missing,
    forall(retract(deferred(Goal, Place)), assertz(directive(Goal, Place))).

load_one(File) :-
    loaded(File),
    !.
load_one(File) :-
    assertz(loaded(File)),
    answer_file(File, Path),
    setup_call_cleanup(open(Path, read, Stream, [encoding(utf8)]),
                       catch(load_files(user:Path, [stream(Stream)]), _, true),
                       close(Stream)),
    retractall(own(_)),
    forall(defined_in_answer(Predicate), assertz(own(Predicate))).

defined_in_answer(Name/Arity) :-
    current_predicate(user:Name/Arity),
    \+ sub_atom(Name, 0, _, _, $),
    once(place_of(Name/Arity, _)).

head_of(Name/Arity, Head) :-
    functor(Head, Name, Arity).

% Where each clause of a predicate starts.
place_of(Predicate, File:Line) :-
    head_of(Predicate, Head),
    \+ predicate_property(user:Head, imported_from(_)),
    nth_clause(user:Head, _, Clause),
    clause_property(Clause, file(Path)),
    answer_file(File, Path),
    clause_property(Clause, line_count(Line)).

here(File:Line) :-
    source_location(Path, Line),
    answer_file(File, Path).

user:message_hook(Message, Kind, _) :-
    grader_loader:here(Place),
    (   Kind == error
    ->  grader_loader:note_fault(Place, Message)
    ;   true
    ).

note_fault(File:First, Message) :-
    (   prolog_load_context(stream, Stream)
    ->  line_count(Stream, Last)
    ;   Last = First
    ),
    error_text(Message, Text),
    assertz(faulty(File:First, Last, Text)).

user:term_expansion(Term, Replacement) :-
    nonvar(Term),
    grader_loader:here(Place),
    grader_loader:plain_term(Term, Plain),
    (   grader_loader:replacement(Plain, Place, Replacement)
    ->  true
    ;   Plain \== Term,
        Replacement = Plain
    ).

% `go()` runs as `go` does, but cannot be taken apart as other terms are.
plain_term(Term, Plain) :-
    (   compound(Term), \+ is_dict(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        maplist(plain_term, Arguments, Plains),
        Plain =.. [Name|Plains]
    ;   Plain = Term
    ).

replacement((?- Goal), Place, Replacement) :-
    !,
    instead_of_directive(Goal, Place, Replacement).
replacement((:- Goal), Place, Replacement) :-
    !,
    instead_of_directive(Goal, Place, Replacement).
replacement(Clause, _, []) :-
    ( Clause = (Head :- _) -> true ; Head = Clause ),
    callable(Head),
    functor(Head, Name, Arity),
    borrowing(Kept),
    memberchk(Name/Arity, Kept).

instead_of_directive(Goal, _, []) :-
    var(Goal),
    !.
% Everything goes into one module, where all of it can be asked about.
instead_of_directive(module(_, _), _, []) :-
    !.
instead_of_directive(Goal, _, (:- grader_loader:load_named(Names))) :-
    loads(Goal, Names),
    !.
instead_of_directive((First, Rest), Place, Replacement) :-
    nonvar(First),
    ( loads(First, _) ; declaration(First) ),
    !,
    instead_of_directive(First, Place, Early),
    instead_of_directive(Rest, Place, Late),
    directives(Early, Replacement, More),
    directives(Late, More, []).
instead_of_directive(Goal, _, (:- Goal)) :-
    declaration(Goal),
    !.
instead_of_directive(_, _, []) :-
    borrowing(_),
    !.
instead_of_directive(Directive, Place, []) :-
    (   ( Directive = initialization(Goal) ; Directive = initialization(Goal, _) )
    ->  assertz(deferred(Goal, Place))
    ;   assertz(directive(Directive, Place))
    ).

directives([], Rest, Rest).
directives((:- Goal), [(:- Goal)|Rest], Rest).
directives([Directive|Directives], [Directive|More], Rest) :-
    directives(Directives, More, Rest).

declaration(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [dynamic, discontiguous, multifile, table, op, set_prolog_flag, style_check,
                     use_module, ensure_loaded, encoding, meta_predicate]).

loads([Name|Names], [Name|Names]).
loads(Goal, Names) :-
    compound(Goal),
    compound_name_arguments(Goal, Verb, [Named|_]),
    memberchk(Verb, [consult, reconsult, ensure_loaded, include, use_module, load_files]),
    Named \= library(_),
    ( is_list(Named) -> Names = Named ; Names = [Named] ).

% A name may hold a folder of the student's own computer, or differ in letter case.
load_named(Names) :-
    forall(member(Name, Names),
           (   Name = library(_)
           ->  use_module(user:Name)
           ;   stem(Name, Stem), answer_file(File, _), stem(File, Stem)
           ->  load_one(File)
           ;   true
           )).

stem(Name, Stem) :-
    format(string(Path), '~w', [Name]),
    split_string(Path, "/\\", "", Parts),
    last(Parts, Last),
    file_name_extension(Base, _, Last),
    downcase_atom(Base, Stem).

% Students often load a file of shared facts by hand. What is already defined stays as it is.
borrow_missing :-
    answer_file(File, Path),
    \+ loaded(File),
    defines(Path, Head),
    functor(Head, Name, Arity),
    \+ own(Name/Arity),
    is_called(Name/Arity),
    \+ predicate_property(user:Head, defined),
    !,
    findall(Predicate, own(Predicate), Kept),
    setup_call_cleanup(assertz(borrowing(Kept)), load_one(File), retractall(borrowing(_))),
    borrow_missing.
borrow_missing.

% Compiling a call to an unknown predicate leaves an empty definition behind.
is_called(Name/Arity) :-
    functor(Head, Name, Arity),
    (   '$c_current_predicate'(_, user:Head)
    ->  true
    ;   ( directive(Goal, _) ; deferred(Goal, _) ),
        holds(Goal, Head)
    ).

holds(Term, Part) :-
    nonvar(Term),
    (   \+ Term \= Part
    ;   compound(Term), arg(_, Term, Inner), holds(Inner, Part)
    ).

defines(Path, Head) :-
    term_of(Path, Term),
    ( Term = (Head :- _) -> true ; Head = Term ),
    callable(Head),
    Head \= (:- _).

term_of(Path, Term) :-
    setup_call_cleanup(open(Path, read, Stream, [encoding(utf8)]),
                       findall(Read, term_in(Stream, Read), Terms),
                       close(Stream)),
    member(Term, Terms).

term_in(Stream, Term) :-
    repeat,
    catch(read_term(Stream, Read, [module(user)]), error(syntax_error(_), _), fail),
    (   Read == end_of_file
    ->  !,
        fail
    ;   plain_term(Read, Term)
    ).

report_loading :-
    forall(loaded(File), report([loaded, File])),
    forall(faulty(File:Line, _, Text), report([faulty, File, Line, Text])).
