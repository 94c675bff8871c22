% Recognises states in whatever form the student gave them. A state is handled here as a list of
% the rubric's values, in the student's own order of parts.
:- module(grader_states, [learn_states/1, part_count/1, state/1, end_state/1, form/1, encode/3,
                          decode/2, adopt/1, states_in/2, state_text/2, paths_in/2, value_of/2,
                          is_pattern/1, names_part/1]).
:- set_module(base(system)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(grader_channel).
:- use_module(grader_graph).
:- use_module(grader_loader).

:- dynamic
    part_count/1,
    value_of/2,   % A word of the student's, and the rubric's value that it stands for
    form/1,       % form(Template, Slots, Words): one way in which states might be written
    adopted/2.    % The template and slots of a form that the moves really use

learn_states(Terms) :-
    job(parts(Parts)),
    length(Parts, Count),
    assertz(part_count(Count)),
    findall(Leaf, ( member(Term, Terms), subterm(Term, Leaf), atomic(Leaf) ), Leaves),
    commonest_first(Leaves, Distinct),
    findall(Words, ( job(spelling(Spelling)), in_use(Spelling, Distinct, Terms, Words) ), Found),
    (   own_spelling(Terms, Found, Own)
    ->  report([spelling|Own]),
        list_to_set([Own|Found], Spellings)
    ;   list_to_set(Found, Spellings)
    ),
    job(values(Values)),
    forall(( member(Words, Spellings), nth1(Index, Words, Word), nth1(Index, Values, Value) ),
           assertz(value_of(Word, Value))),
    forall(( member(Term, Terms), data_in(Term, Data), template(Data, Template, Slots),
             member(Words, Spellings) ),
           add_form(form(Template, Slots, Words))),
    forall(( member(Term, Terms), data_in(Term, Data), grouped(Data, _), group_form(Data, Form) ),
           add_form(Form)).

% A `'W'` that is only drawn must not stand for the `w` of the states.
commonest_first(Items, Distinct) :-
    msort(Items, Sorted),
    clumped(Sorted, Counted),
    sort(2, @>=, Counted, Ranked),
    findall(Item, member(Item-_, Ranked), Distinct).

% Two words that the rubric does not list, but that the program uses as its two values.
own_spelling(Terms, Listed, Words) :-
    job(values(Values)),
    Values = [_,_],
    job(start([Value|Others])),
    sort([Value|Others], [_]),
    findall(Pair, value_pair(Terms, Pair), Pairs),
    \+ ( member(Pair, Pairs), member(Known, Listed), permutation(Pair, Known) ),
    Pairs = [[One, Other]|_],
    ( start_word(Terms, [One, Other], Other) -> Ends = [Other, One] ; Ends = [One, Other] ),
    ( Values = [Value|_] -> Words = Ends ; reverse(Ends, Words) ).

% Each fills a whole state, or facts give each as the other's opposite.
value_pair(Terms, [One, Other]) :-
    (   findall(Word, ( member(Term, Terms), fills_state(Term, Word) ), Words),
        list_to_set(Words, [One, Other])
    ;   member(Fact, Terms), compound(Fact), ground(Fact), Fact =.. [Name, One, Other],
        Mirrored =.. [Name, Other, One], once(( member(Term, Terms), Term == Mirrored ))
    ),
    One \== Other,
    forall(member(Word, [One, Other]),
           ( atomic(Word), \+ names_part(Word), \+ job(action(Word)) )).

fills_state(Term, Word) :-
    subterm(Term, Data),
    ground(Data),
    flat(Data, Items),
    sort(Items, [Word]),
    atomic(Word),
    Word \== [].

% By the name of the fact that holds it, or as the first of two states that a search is given.
start_word(Terms, Pair, Start) :-
    (   member(Fact, Terms), compound(Fact), compound_name_arity(Fact, Name, _),
        once(( member(Hint, [start, init, begin]), sub_atom(Name, 0, _, _, Hint) )),
        fills_state(Fact, Word)
    ;   member(Term, Terms), findall(Filling, fills_state(Term, Filling), [Word, Second|_]),
        Word \== Second
    ;   member(Fact, Terms), compound(Fact), compound_name_arity(Fact, Name, _),
        once(( member(Hint, [goal, final, end, target]), sub_atom(Name, 0, _, _, Hint) )),
        fills_state(Fact, End), selectchk(End, Pair, [Word])
    ),
    !,
    Start == Word.

% Numbers, or only some of a spelling's words, count where a whole state is written with them.
in_use(Spelling, Leaves, _, Words) :-
    spelled(Spelling, Leaves, Words),
    \+ ( member(Word, Words), number(Word) ).
in_use(Spelling, Leaves, Terms, Words) :-
    findall(Word, ( member(Wanted, Spelling),
                    ( spelled([Wanted], Leaves, [Word]) -> true ; Word = Wanted ) ), Words),
    once(( member(Term, Terms), subterm(Term, Data), ground(Data), flat(Data, Items),
           forall(member(Item, Items), memberchk(Item, Words)) )).

spelled([], _, []).
spelled([Wanted|More], Leaves, [Word|Words]) :-
    member(Word, Leaves),
    Word \== [],
    downcase_atom(Word, Wanted),
    spelled(More, Leaves, Words).

add_form(Form) :-
    ( form(Known), Known =@= Form -> true ; assertz(form(Form)) ).

% The arguments of each goal in a term, and all that lies within them but the tails of lists.
data_in(Term, Data) :-
    subgoal(Term, Goal),
    compound(Goal),
    \+ predicate_property(system:Goal, meta_predicate(_)),
    arg(_, Goal, Argument),
    within(Argument, Data).

within(Term, Part) :-
    compound(Term),
    (   Part = Term
    ;   inner(Term, Inner),
        within(Inner, Part)
    ).

inner(Term, Inner) :-
    (   Term = [Head|Tail]
    ->  ( Inner = Head ; nonvar(Tail), Tail = [_|_], inner(Tail, Inner) )
    ;   arg(_, Term, Inner)
    ).

template(Data, Template, Slots) :-
    part_count(Count),
    length(Slots, Count),
    (   flat(Data, Items), \+ ( member(Item, Items), nonvar(Item), \+ value_of(Item, _) )
    ->  true
    ;   ground(Data),
        Data \= [_]
    ),
    once(hollow(Data, Template, Slots, [])),
    % A name of one part beside a state is an action, and no piece of the state.
    findall(Name, ( subterm(Template, Name), names_part(Name) ), Names),
    ( Names == [] -> true ; sort(Names, Distinct), length(Distinct, Count) ).

hollow(Term, Slot, [Slot|Slots], Slots) :-
    ( var(Term) ; atomic(Term), value_of(Term, _) ),
    !.
hollow(Term, Term, Slots, Slots) :-
    ( Term == [] ; names_part(Term) ),
    !.
hollow(Term, Template, Slots, Rest) :-
    compound(Term),
    compound_name_arguments(Term, Name, Arguments),
    foldl(hollow, Arguments, Hollowed, Slots, Rest),
    compound_name_arguments(Template, Name, Hollowed).

% A state may list the parts that have each value. One part may be given by its value instead.
grouped(Term, State) :-
    ground(Term),
    findall(Item, inner(Term, Item), Items),
    findall(Group, ( member(Group, Items), is_list(Group) ), Groups),
    job(values(Values)),
    same_length(Groups, Values),
    append(Groups, Listed),
    job(parts(Parts)),
    subtract(Items, Groups, Others),
    (   Others = [Word], \+ same_length(Listed, Parts)
    ->  value_of(Word, Lead),
        same_length([_|Listed], Parts),
        Parts = [_|Wanted],
        State = [Lead|Rest]
    ;   Others == [], same_length(Listed, Parts), Wanted = Parts, State = Rest
    ),
    maplist(group_value(Groups, Values), Wanted, Rest).

group_value(Groups, Values, Part, Value) :-
    once(( nth1(Index, Groups, Group), memberchk(Part, Group) )),
    nth1(Index, Values, Value).

group_form(Term, form(Template, Groups, groups(Lead))) :-
    ( is_list(Term) -> Items = Term, Template = Holes ; Term =.. [Name|Items] ),
    group_holes(Items, Holes, Groups, Lead),
    ( is_list(Term) -> true ; Template =.. [Name|Holes] ).

group_holes([], [], [], Lead) :-
    ( var(Lead) -> Lead = [] ; true ).
group_holes([Item|Items], [Hole|Holes], Groups, Lead) :-
    ( is_list(Item) -> Groups = [Hole|More] ; Lead = [Hole], Groups = More ),
    group_holes(Items, Holes, More, Lead).

names_part(Word) :-
    atom(Word),
    job(parts(Parts)),
    memberchk(Word, Parts).

% As many items as there are parts: in a list, as arguments, or joined by one operator.
flat(Term, Items) :-
    compound(Term),
    part_count(Count),
    length(Items, Count),
    (   Term = [_|_]
    ->  is_list(Term),
        Term = Items
    ;   compound_name_arguments(Term, _, Items)
    ->  true
    ;   compound_name_arity(Term, Operator, 2),
        joined(Operator, Term, Items, [])
    ).

joined(Operator, Term, Items, Rest) :-
    (   compound(Term), compound_name_arguments(Term, Operator, [Left, Right])
    ->  Items = [_,_|_],
        joined(Operator, Left, Items, More),
        joined(Operator, Right, More, Rest)
    ;   Items = [Term|Rest]
    ).

% A state that may have variables for some or all of its parts.
is_pattern(Term) :-
    (   flat(Term, Items)
    ;   adopted(Template, Items), subsumes_term(Template, Term), Template = Term
    ),
    \+ ( member(Item, Items), nonvar(Item), \+ value_of(Item, _) ),
    !.

state(State) :-
    part_count(Count),
    length(State, Count),
    job(values(Values)),
    maplist(value_among(Values), State).

value_among(Values, Value) :-
    member(Value, Values).

end_state(State) :-
    ( job(start(State)) ; job(goal(State)) ).

encode(Form, State, Term) :-
    copy_term(Form, form(Term, Slots, Words)),
    (   Words = groups(Lead)
    ->  fill_groups(State, Lead, Slots)
    ;   maplist(spell(Words), State, Slots)
    ).

fill_groups(State, Lead, Groups) :-
    job(parts(Parts)),
    job(values(Values)),
    ( Lead = [Word] -> State = [First|_], once(value_of(Word, First)), From = 2 ; From = 1 ),
    findall(Group, ( member(Value, Values),
                     findall(Part, ( nth1(Index, State, Value), Index >= From,
                                     nth1(Index, Parts, Part) ), Unsorted),
                     sort(Unsorted, Group) ), Groups).

spell(Words, Value, Word) :-
    once(( member(Spelled, Words), value_of(Spelled, Value) )),
    Word = Spelled.

adopt(form(Template, Slots, Words)) :-
    (   ( Words = groups(_) ; adopted(Known, _), Known =@= Template )
    ->  true
    ;   assertz(adopted(Template, Slots))
    ).

% A part that was left unbound is read as '_'.
decode(Term, State) :-
    compound(Term),
    (   adopted(Template, Items), subsumes_term(Template, Term), Template = Term
    ;   flat(Term, Items)
    ),
    maplist(item_value, Items, State),
    \+ \+ ( member(Item, Items), nonvar(Item) ),
    !.
decode(Term, State) :-
    form(form(Template, _, groups(_))),
    subsumes_term(Template, Term),
    grouped(Term, State),
    !.

item_value(Item, Value) :-
    ( var(Item) -> Value = '_' ; atomic(Item), value_of(Item, Value) -> true ).

state_text(State, Text) :-
    atomic_list_concat(State, ' ', Text).

states_in(Term, States) :-
    findall(State, state_in(Term, State), States).

state_in(Term, State) :-
    compound(Term),
    (   decode(Term, Whole)
    ->  State = Whole
    ;   inner(Term, Inner),
        state_in(Inner, State)
    ).

% Each path in a term, as a list of steps in text: a step's states, or else the step as it stands.
paths_in(Term, Paths) :-
    findall(Path, path_in(Term, Path), Paths).

path_in(Term, Path) :-
    compound(Term),
    \+ decode(Term, _),
    findall(Inside, ( inner(Term, Inner), holds_list(Inner), path_in(Inner, Inside) ), Paths),
    (   Paths \== []
    ->  member(Path, Paths)
    ;   findall(Step, inner(Term, Step), Steps),
        steps_text(Term, Steps, Path)
    ).

holds_list(Term) :-
    compound(Term),
    \+ decode(Term, _),
    (   Term = [_|Tail], nonvar(Tail), Tail = [_|More], nonvar(More), More = [_|_]
    ->  ( states_in(Term, [_]) -> fail ; true )
    ;   inner(Term, Inner), holds_list(Inner)
    ->  true
    ).

steps_text(Term, Steps, Path) :-
    states_in(Term, States),
    (   States = [_,_|_]
    ->  findall(Text, ( member(Step, Steps), states_in(Step, [First|More]),
                        append([First|More], Values), state_text(Values, Text) ), Path)
    ;   Term = [_|_],
        Steps = [_,_,_|_],
        \+ ( is_set(Steps), forall(member(Step, Steps), names_part(Step)) ),
        findall(Text, ( member(Step, Steps), format(string(Text), '~w', [Step]) ), Path),
        once(( member(Text, Path), job(action(Word)), sub_atom_icasechk(Text, _, Word) ))
    ).
