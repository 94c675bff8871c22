% The farmer, the goat, the wolf and the cabbage.
%
% A state is (Farmer, Goat, Wolf, Cabbage), and each is on the east (e) or west (w) shore.
% Both searches keep a path with its newest state first, so that extending it is cheap, and
% both refuse a state that is already on the path. That is the cycle detection: there are only
% ten safe states, so no path can grow for ever.

start((e,e,e,e)).
goal((w,w,w,w)).

opposite(e, w).
opposite(w, e).

% unsafe(State): the goat is with the wolf or the cabbage, and the farmer is on the other shore.
unsafe((e,w,w,_)).
unsafe((w,e,e,_)).
unsafe((e,w,_,w)).
unsafe((w,e,_,e)).

% crossing(Before, Cargo, After): the farmer rows over with something from his own shore, or alone.
crossing((F,G,W,C), alone,   (T,G,W,C)) :- opposite(F, T).
crossing((F,F,W,C), goat,    (T,T,W,C)) :- opposite(F, T).
crossing((F,G,F,C), wolf,    (T,G,T,C)) :- opposite(F, T).
crossing((F,G,W,F), cabbage, (T,G,W,T)) :- opposite(F, T).

% s(X, Y): there is a legal move from state X to state Y.
s(X, Y) :-
    crossing(X, _, Y),
    \+ unsafe(Y).

% extend(Path, Longer): Longer is Path with one more move, to a state that Path has not visited.
extend([State|Earlier], [Next,State|Earlier]) :-
    s(State, Next),
    \+ member(Next, [State|Earlier]).

% Part 1. depth_first/2 extends one path until it reaches the goal or is stuck. Only then does
% backtracking try another move.
depth_first([State|Earlier], [State|Earlier]) :-
    goal(State).
depth_first(Path, Solution) :-
    extend(Path, Longer),
    depth_first(Longer, Solution).

% Part 2. breadth_first/2 keeps a queue of paths. It takes the oldest and puts its extensions at
% the back, so every shorter path is extended before any longer one.
breadth_first([[State|Earlier]|_], [State|Earlier]) :-
    goal(State).
breadth_first([Path|Waiting], Solution) :-
    findall(Longer, extend(Path, Longer), Extensions),
    append(Waiting, Extensions, Queue),
    breadth_first(Queue, Solution).

% dfs and bfs print every solution.
dfs :-
    start(Start),
    forall(depth_first([Start], Solution), show(Solution)).

bfs :-
    start(Start),
    forall(breadth_first([[Start]], Solution), show(Solution)).

% show(Solution) turns a path round, and prints each crossing with the state that it leads to.
show(Solution) :-
    reverse(Solution, [Start|Later]),
    format("Start at (~w)~n", [Start]),
    show_steps([Start|Later]).

show_steps([_]).
show_steps([Before,After|Later]) :-
    crossing(Before, Cargo, After),
    format("  ~w~t~12|(~w)~n", [Cargo, After]),
    show_steps([After|Later]).

/* Execution examples

?- dfs.
Start at (e,e,e,e)
  goat      (w,w,e,e)
  alone     (e,w,e,e)
  wolf      (w,w,w,e)
  goat      (e,e,w,e)
  cabbage   (w,e,w,w)
  alone     (e,e,w,w)
  goat      (w,w,w,w)
Start at (e,e,e,e)
  goat      (w,w,e,e)
  alone     (e,w,e,e)
  cabbage   (w,w,e,w)
  goat      (e,e,e,w)
  wolf      (w,e,w,w)
  alone     (e,e,w,w)
  goat      (w,w,w,w)
true.

?- bfs.
Start at (e,e,e,e)
  goat      (w,w,e,e)
  alone     (e,w,e,e)
  wolf      (w,w,w,e)
  goat      (e,e,w,e)
  cabbage   (w,e,w,w)
  alone     (e,e,w,w)
  goat      (w,w,w,w)
Start at (e,e,e,e)
  goat      (w,w,e,e)
  alone     (e,w,e,e)
  cabbage   (w,w,e,w)
  goat      (e,e,e,w)
  wolf      (w,e,w,w)
  alone     (e,e,w,w)
  goat      (w,w,w,w)
true.

*/
