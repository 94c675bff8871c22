% Reports all that can be seen of the state-space searches in one program. It judges nothing, and
% does not know which moves are legal.
:- module(grader_survey, [survey/0]).
:- set_module(base(system)).
:- use_module(library(lists)).
:- use_module(grader_bounded).
:- use_module(grader_channel).
:- use_module(grader_entries).
:- use_module(grader_facts).
:- use_module(grader_graph).
:- use_module(grader_loader).
:- use_module(grader_moves).
:- use_module(grader_probes).
:- use_module(grader_roles).
:- use_module(grader_states).
:- use_module(grader_watch).

survey :-
    open_channel,
    confine,
    load_answer(_),
    report_loading,
    draw_graph,
    forall(( directive(Goal, _), sets_up(Goal) ), bounded(once(user:Goal), 20000, _)),
    findall(Example, example(_, Example), Examples),
    findall(Term, ( own_clause(_, Head, Body), ( Term = Head ; Term = Body )
                  ; directive(Term, _)
                  ; member(Term, Examples)
                  ), Terms),
    learn_states(Terms),
    find_relations,
    assign_roles,
    report_facts,
    ( recursive(_) -> report([recursion]) ; true ),
    watch_relations,
    watch_printers,
    find_entries(Examples),
    findall(Tag, entry(Tag, _, _, _), Tags),
    list_to_set(Tags, Distinct),
    forall(( member(Tag, Distinct), attempt(Tag, Entries) ), report_attempt(Tag, Entries)),
    ( title_hides_clause(File:Line) -> report([hidden, File, Line]) ; true ),
    ( own(Stray), is_unexplained(Stray) -> report([unexplained]) ; true ),
    report([done]),
    leave.

% It recurses and tests as a search does, yet no entry that was found leads to it.
is_unexplained(Predicate) :-
    recursive(Predicate),
    does(Predicate, compares),
    \+ walks_a_list(Predicate),
    \+ ( entry(_, Goal, _, Score), ( Score >= 2 ; core(Predicate) ),
         goal_reaches(Goal, Predicate) ).

sets_up(Goal) :-
    goal_does(Goal, stores),
    \+ ( goal_reaches(Goal, Predicate), recursive(Predicate) ).

example(Number, Goal) :-
    job(example(Number, Text, File)),
    once(loaded(File)),
    catch(term_string(Read, Text, [module(user)]), _, fail),
    plain_term(Read, Goal),
    callable(Goal).

% Unnamed ways into one predicate may be different searches, as when one of them limits the depth.
attempt(Tag, Entries) :-
    findall(entry(Goal, Origin, Score), entry(Tag, Goal, Origin, Score), All),
    findall(Entry, ( member(Entry, All), Entry = entry(_, Origin, Score), Score >= 2,
                     \+ memberchk(Origin, [inner, probe]) ), Ways),
    (   Tag == none
    ->  member(Entry, All),
        Entries = [Entry]
    ;   Tag = core(_), Ways = [_,_|_]
    ->  findall(Entry, ( member(Entry, All), Entry = entry(_, inner, _) ), Inner),
        member(Way, Ways),
        Entries = [Way|Inner]
    ;   Entries = All
    ).

report_attempt(Tag, Entries) :-
    ( Tag = named(Search) -> true ; Search = '' ),
    report([attempt, Search]),
    findall(Goal, member(entry(Goal, _, _), Entries), Goals),
    findall(Predicate, ( member(Goal, Goals), goal_reaches(Goal, Predicate) ), Found),
    list_to_set(Found, Reached),
    forall(member(Predicate, Reached), report_member(Predicate)),
    (   Tag == none, Reached = [Top|_], once(place_of(Top, File:Line))
    ->  report([top, File, Line])
    ;   true
    ),
    ( member(Compared, Goals), goal_does(Compared, compares) -> report([compares]) ; true ),
    (   member(Holder, Reached), own_clause(Holder, Head, Body), holds_route(Head-Body)
    ->  report([route])
    ;   true
    ),
    forall(( example(Number, Example), runs(Example, Tag, Goals) ), report([example, Number])),
    (   member(Least, [3, 2]), member(entry(Probed, _, Score), Entries), Score >= Least,
        probe_search(Probed, Cycles)
    ->  true
    ;   Goals = [First|_],
        report_relations(First)
    ),
    forall(member(entry(Goal, Origin, _), Entries), report_entry(Goal, Origin, Cycles)).

report_member(Predicate) :-
    ( core(Predicate) -> Role = core ; Role = other ),
    forall(broken(Predicate, File:Line, Message), report([broken, File, Line, Message, Role])),
    (   once(( place_of(Predicate, File:Line) ; broken(Predicate, File:Line, _) ))
    ->  (   core(Predicate)
        ->  report([core, File, Line])
        ;   head_of(Predicate, Head), \+ tags(Head, [])
        ->  report([top, File, Line])
        ;   relation(Predicate, _, _, _, _, _), does(Predicate, prints)
        ->  report([chatter])
        ;   true
        )
    ;   head_of(Predicate, Head), \+ predicate_property(user:Head, defined)
    ->  report([undefined])
    ;   true
    ).

runs(Example, Tag, Goals) :-
    (   tags(Example, Tags), memberchk(Tag, Tags), \+ runs_another(Example, Tag, Goals)
    ;   predicate_of(Example, Predicate), own(Predicate), member(Goal, Goals),
        predicate_of(Goal, Predicate), \+ switch(Predicate, _)
    ;   % It calls the search proper, which this attempt alone uses.
        tags(Example, [core(Core)]), member(Goal, Goals), goal_reaches(Goal, Core),
        Tag = named(_),
        \+ ( entry(named(Other), Rival, _, _), named(Other) \== Tag, goal_reaches(Rival, Core) )
    ),
    !.

runs_another(Example, core(Core), Goals) :-
    entry(core(Core), Other, example, _),
    Other =@= Example,
    \+ ( member(Goal, Goals), Goal =@= Example ).

report_entry(Goal, Origin, Cycles) :-
    copy_term(Goal, Copy),
    (   predicate_of(Copy, Predicate), known(Predicate), term_variables(Copy, [Only])
    ->  Only = '$VAR'('Path')
    ;   numbervars(Copy, 0, _, [singletons(true)])
    ),
    term_text(Copy, Text),
    ( goal_does(Goal, reads) -> Reads = yes ; Reads = no ),
    report([run, Origin, Text, Reads]),
    report_run(Goal, Cycles).
