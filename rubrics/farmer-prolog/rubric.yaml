# The mark scheme, with its rulings, is in scheme.md.
format: 1
id: farmer-prolog
title: Farmer, goat, wolf and cabbage in Prolog
total: 40
languages: [prolog]
reference: ../../reference/farmer-prolog

state_space:
  parts: [farmer, goat, wolf, cabbage]
  any_order: true               # goat and wolf may be swapped, if that is done throughout
  values: [e, w]
  spellings: [[east, west], [left, right], [l, r], [0, 1]]
  start: [e, e, e, e]
  relation: s/2                 # the sheet's name; any other is found by what it does
  rules: {bundled: farmer-prolog}   # checker/rules.cpp: which moves are legal, and the goal
  actions:
    goat: [sheep]
    wolf: [fox]
    cabbage: []
    alone: [nothing, none, nobody, self, himself, empty]
  searches:                     # what students call each, in names, file names and headings
    depth-first: [dfs, df, depth, part 1, task 1]
    breadth-first: [bfs, bf, breadth, breath, bredth, part 2, task 2]

sections:
  - id: dfs
    title: Depth-first search
    attempted: {search: depth-first, has: an attempt}
    criteria:
      - &start
        id: dfs-start
        title: The start state is a fact
        marks: 1
        hint: Write it once, as `start((e,e,e,e)).`, and have the search ask for it.
        search: depth-first
        has: a start fact
      - &data
        id: dfs-data
        title: Other data of the state space is given as facts
        marks: 1
        hint: The goal state, the opposite banks, the unsafe states or the moves can be facts.
        search: depth-first
        has: other facts
      - &sound
        id: dfs-sound
        title: No move is unsafe or impossible
        marks: 2
        hint: Test each new state. The goat needs the farmer when it is with the wolf or the cabbage.
        search: depth-first
        has: sound moves
      - &complete
        id: dfs-complete
        title: All 20 legal moves can be made
        marks: 2
        hint: The farmer can cross in either direction, alone or with any one thing on his bank.
        search: depth-first
        has: complete moves
      - &solution
        id: dfs-solution
        title: Gives a real solution, and no false one
        marks: 4
        search: depth-first
        has: a solution
      - &both
        id: dfs-both
        title: Gives both solutions
        marks: 2
        hint: A cut, or one list of visited states for all paths, hides the second solution.
        search: depth-first
        has: every solution
      - &cycles
        id: dfs-cycles
        title: Detects cycles
        marks: 2
        hint: Refuse a state that is already on the path, with `\+ member(Next, Path)`.
        search: depth-first
        has: cycle detection
      - &strategy
        id: dfs-strategy
        title: Follows one path to its end before it tries another
        marks: 3
        search: depth-first
        has: its strategy
      - &steps
        id: dfs-steps
        title: Shows the path step by step
        marks: 1
        search: depth-first
        has: steps shown
      - &explained
        id: dfs-explained
        title: Explains how the predicates work
        marks: 1
        search: depth-first
        has: an explanation
      - &example
        id: dfs-example
        title: Gives an execution example
        marks: 1
        search: depth-first
        has: an example

  - id: bfs
    title: Breadth-first search
    attempted: {search: breadth-first, has: an attempt}
    criteria:
      - {<<: *start, id: bfs-start, search: breadth-first}
      - {<<: *data, id: bfs-data, search: breadth-first}
      - {<<: *sound, id: bfs-sound, search: breadth-first}
      - {<<: *complete, id: bfs-complete, search: breadth-first}
      - {<<: *solution, id: bfs-solution, search: breadth-first}
      - {<<: *both, id: bfs-both, search: breadth-first}
      - {<<: *cycles, id: bfs-cycles, search: breadth-first}
      - <<: *strategy
        id: bfs-strategy
        title: Extends all shorter paths before any longer one
        hint: Keep a queue of paths, and put the longer ones at its back.
        search: breadth-first
      - {<<: *steps, id: bfs-steps, search: breadth-first}
      - {<<: *explained, id: bfs-explained, search: breadth-first}
      - {<<: *example, id: bfs-example, search: breadth-first}
