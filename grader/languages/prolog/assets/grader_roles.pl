% Reads from the call graph which predicates search, and which search each goal belongs to.
:- module(grader_roles, [assign_roles/0, core/1, searches/1, tags/2, named/2, printer/1,
                         switch/2, mode_word/1, piece/2, walks_a_list/1]).
:- set_module(base(system)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(grader_graph).
:- use_module(grader_loader).
:- use_module(grader_moves).
:- use_module(grader_states).

:- dynamic
    core/1,       % A recursive predicate that does a search
    printer/1,
    mode_word/1,  % An atom that is passed to choose a search, as in `solve(dfs, Path)`
    name_means/2.

assign_roles :-
    forall(( known(Predicate), may_search(Predicate), \+ walks_a_list(Predicate) ),
           assertz(core(Predicate))),
    forall(( own(Predicate), does(Predicate, prints), \+ relation(Predicate, _, _, _, _, _),
             head_of(Predicate, Head), \+ searches(Head),
             ( uses_moves(Predicate) -> prints_itself(Predicate, []) ; true ) ),
           assertz(printer(Predicate))),
    findall(Word, ( own_clause(_, Head, Body), ( Goal = Head ; subgoal(Body, Goal) ),
                    compound(Goal), predicate_of(Goal, Predicate), own(Predicate),
                    \+ printer(Predicate), arg(_, Goal, Word), atom(Word), means(Word, _) ),
            Words),
    sort(Words, Distinct),
    forall(member(Word, Distinct), assertz(mode_word(Word))).

% A helper of the search is no printer merely because the moves print as they are tried.
prints_itself(Predicate, Seen) :-
    calls(Predicate, Name/Arity),
    (   effect(prints, Names), memberchk(Name, Names)
    ;   \+ memberchk(Name/Arity, Seen), \+ relation(Name/Arity, _, _, _, _, _),
        does(Name/Arity, prints), prints_itself(Name/Arity, [Name/Arity|Seen])
    ),
    !.

may_search(Predicate) :-
    recursive(Predicate),
    \+ ( does(Predicate, reads), reaches(Predicate, Other), recursive(Other),
         \+ reaches(Other, Predicate), uses_moves(Other) ),
    (   uses_moves(Predicate)
    ->  true
    ;   broken(Predicate, _, _), \+ relation(_, _, _, _, _, _)
    ->  true
    ;   % The moves may be written into the search itself.
        \+ ( relation(Moves, _, _, _, _, _), reaches(Moves, Predicate) ),
        does(Predicate, compares),
        ( Part = Predicate ; reaches(Predicate, Part) ),
        own_clause(Part, Head, Body),
        subterm(Head-Body, Term),
        Term \== Head,
        \+ ground(Term),
        ( is_pattern(Term) ; \+ relation(_, _, _, _, _, _), Part \== Predicate )
    ->  true
    ).

uses_moves(Predicate) :-
    once(( reaches(Predicate, Moves), relation(Moves, _, _, _, _, _) )).

% It recurses only on the tail of a list that it was given, as a printer of paths does.
walks_a_list(Predicate) :-
    \+ broken(Predicate, _, _),
    calls(Predicate, Predicate),
    Predicate = _/Arity,
    between(1, Arity, Index),
    forall(( own_clause(Predicate, Head, Body), subgoal(Body, Call), same_functor(Call, Head) ),
           (   arg(Index, Head, List), arg(Index, Call, Shorter), is_tail(Shorter, List),
               ( Index =:= 1 -> true ; \+ makes_a_move(Body, Head) )
           )),
    !.

is_tail(Shorter, List) :-
    nonvar(List),
    List = [_|Tail],
    ( Tail == Shorter -> true ; is_tail(Shorter, Tail) ).

makes_a_move(Body, Head) :-
    subgoal(Body, Goal),
    \+ same_functor(Goal, Head),
    goal_reaches(Goal, Moves),
    relation(Moves, _, _, _, _, _),
    predicate_of(Goal, Called),
    \+ does(Called, prints),
    !.
makes_a_move(Body, _) :-
    subgoal(Body, Goal),
    ( Goal = (\+ _) ; Goal = not(_) ),
    !.

same_functor(First, Second) :-
    predicate_of(First, Predicate),
    predicate_of(Second, Predicate).

searches(Goal) :-
    once(( goal_reaches(Goal, Predicate), core(Predicate) )).

% The one search of the rubric's that a name stands for.
means(Name, Search) :-
    (   name_means(Name, Searches)
    ->  true
    ;   name_words(Name, Words),
        findall(Id, ( job(search(Id, Phrases)), once(( member(Phrase, Phrases),
                                                       holds_phrase(Words, Phrase) )) ), Searches),
        assertz(name_means(Name, Searches))
    ),
    Searches = [Search].

holds_phrase(Words, Phrase) :-
    (   append([_, Phrase, _], Words)
    ;   atomic_list_concat(Phrase, Joined),
        atom_length(Joined, Length),
        Length >= 3,
        member(Word, Words),
        ( atom_concat(Joined, _, Word) ; atom_concat(_, Joined, Word) )
    ).

% `solveDFS_2` is solve, dfs and 2.
name_words(Name, Words) :-
    atom_chars(Name, Chars),
    spaced(Chars, other, Spaced),
    atom_chars(Text, Spaced),
    downcase_atom(Text, Lower),
    atomic_list_concat(Pieces, ' ', Lower),
    findall(Word, ( member(Word, Pieces), Word \== '' ), Words).

spaced([], _, []).
spaced([Char|Chars], Before, Spaced) :-
    (   char_type(Char, digit) -> Kind = digit
    ;   char_type(Char, upper) -> Kind = upper
    ;   char_type(Char, lower) -> Kind = lower
    ;   Kind = other
    ),
    (   Kind == other -> Spaced = [' '|Rest]
    ;   ( Kind == Before ; Before-Kind == upper-lower ) -> Spaced = [Char|Rest]
    ;   Spaced = [' ', Char|Rest]
    ),
    spaced(Chars, Kind, Rest).

named(Goal, Search) :-
    predicate_of(Goal, Name/Arity),
    atom(Name),
    \+ is_setting(Name/Arity),
    (   known(Name/Arity), \+ printer(Name/Arity), compound(Goal), arg(_, Goal, Word), atom(Word),
        mode_word(Word), \+ takes_a_title(Goal)
    ->  means(Word, Search)
    ;   means(Name, Search)
    ).

% Such as `max_depth(7)`.
is_setting(Predicate) :-
    own(Predicate),
    forall(own_clause(Predicate, Head, Body),
           ( Body == true, \+ ( compound(Head), arg(_, Head, Argument), compound(Argument) ) )).

% The word is only printed, and what is run has a name of its own.
takes_a_title(Goal) :-
    arg(_, Goal, Closure),
    compound(Closure),
    predicate_of(Closure, Name/_),
    means(Name, _).

% The argument by which a predicate is told which search to do.
switch(Predicate, Index) :-
    once(mode_word(_)),
    once(switch(Predicate, Index, [])).

switch(Predicate, Index, Seen) :-
    \+ memberchk(Predicate, Seen),
    own_clause(Predicate, Head, Body),
    compound(Head),
    arg(Index, Head, Argument),
    (   atom(Argument)
    ->  mode_word(Argument)
    ;   var(Argument),
        subgoal(Body, Goal),
        compound(Goal),
        arg(Position, Goal, Passed),
        Passed == Argument,
        (   ( Goal = (_ == Word) ; Goal = (_ = Word) ), atom(Word), mode_word(Word)
        ;   predicate_of(Goal, call/_), Position =:= 1
        ;   predicate_of(Goal, Callee), switch(Callee, Position, [Predicate|Seen])
        )
    ).

% What a goal runs: named(Search) where a name says so, and else core(Predicate).
tags(Goal, Tags) :-
    findall(Tag, tag(Goal, [], Tag), All),
    sort(All, Tags).

tag(Goal, Seen, Tag) :-
    subgoal(Goal, Inner),
    predicate_of(Inner, Predicate),
    \+ memberchk(Predicate, Seen),
    \+ relation(Predicate, _, _, _, _, _),
    (   named(Inner, Search), \+ ( Seen \== [], is_incidental(Inner, Goal) )
    ->  Tag = named(Search)
    ;   core(Predicate), \+ switch(Predicate, _)
    ->  findall(Peer, ( reaches(Predicate, Peer), core(Peer), reaches(Peer, Predicate) ), Peers),
        sort([Predicate|Peers], [First|_]),
        Tag = core(First)
    ;   own(Predicate),
        clause(user:Inner, Body),
        (   named(Inner, Search)
        ->  Tag = named(Search)
        ;   tag(Body, [Predicate|Seen], Tag)
        )
    ).

% A printer such as `show_depth/1` says nothing about the search that it stands beside.
is_incidental(Inner, Goal) :-
    compound(Inner),
    predicate_of(Inner, Predicate),
    printer(Predicate),
    searches(Goal).

% A goal that runs several searches is cut into pieces that run one each.
piece(Goal, Piece) :-
    piece(Goal, 4, Piece).

piece(Goal, Depth, Piece) :-
    tags(Goal, Tags),
    (   Tags = [_]
    ->  Piece = Goal
    ;   Tags = [_,_|_],
        divide(Goal, Depth, Piece)
    ).

divide((First, Rest), Depth, Piece) :-
    !,
    conjuncts((First, Rest), Goals),
    append(Before, [Main|After], Goals),
    piece(Main, Depth, Part),
    beside(Before, Main, [], Dropped, Early),
    beside(After, Main, Dropped, _, Late),
    append(Early, [Part|Late], Kept),
    conjunction(Kept, Piece).
divide(Goal, Depth, Piece) :-
    branch(Goal, Branch),
    piece(Branch, Depth, Piece).
divide(Goal, Depth, Piece) :-
    Depth > 0,
    Less is Depth - 1,
    predicate_of(Goal, Predicate),
    own(Predicate),
    clause(user:Goal, Body),
    ( named(Goal, _) -> Piece = Goal ; piece(Body, Less, Piece) ).

branch((Either ; _), Either).
branch((_ ; Or), Or).
branch((If -> Then), (If, Then)).
branch(forall(Each, Do), (Each, Do)).
branch(once(Goal), Goal).
branch(ignore(Goal), Goal).
branch(time(Goal), Goal).
branch(catch(Goal, _, _), Goal).

% The goals that can stay: not another search, nor what uses its results, nor a menu's input.
beside([], _, Dropped, Dropped, []).
beside([Goal|Goals], Main, Before, Dropped, Kept) :-
    term_variables(Goal, Variables),
    (   (   \+ tags(Goal, []), \+ ( \+ searches(Goal), tags(Goal, Same), tags(Main, Same) )
        ;   goal_does(Goal, reads)
        ;   member(Variable, Variables), has(Before, Variable)
        )
    ->  term_variables(Main, Needed),
        exclude(has(Needed), Variables, Results),
        append(Results, Before, After),
        Kept = Rest
    ;   After = Before,
        Kept = [Goal|Rest]
    ),
    beside(Goals, Main, After, Dropped, Rest).

has(Variables, Variable) :-
    member(Other, Variables),
    Other == Variable,
    !.

conjuncts(Goal, [First|Goals]) :-
    nonvar(Goal),
    Goal = (First, Rest),
    !,
    conjuncts(Rest, Goals).
conjuncts(Goal, [Goal]).

conjunction([Goal], Goal) :-
    !.
conjunction([Goal|Goals], (Goal, Rest)) :-
    conjunction(Goals, Rest).
