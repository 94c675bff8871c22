# The lines and rulings of scheme.md.
format: 1
id: monsters-munchkins
title: Monsters and munchkins
total: 25
languages: [python]
reference: ../../reference/monsters-munchkins/munchkins.py

# A syntax error costs only what depends on the broken function or statement.
syntax_errors: leave_out
repair: {effort: 0.3}

# `Legal`, `is_legal` and `isGoal` are accepted anyway.
subprograms:
  goal: {also: [goal_state, goal_test, goal_reached, at_goal, reached_goal]}
  legal: {also: [legal_state, legal_test, valid, valid_state, safe, safe_state]}

calls:
  where: {left: -1, right: 1, b: left|right, m: 0..3}
  globals: {munchkin_count: 3, monster_count: 3}

checkers:
  path: {bundled: monsters-munchkins}   # Its source is in checker/.

sections:
  - id: goal
    title: The goal test
    criteria:
      - id: goal-boolean
        title: "`goal` gives True or False for every state"
        marks: 1
        hint: Every way through the function must `return` True or False.
        call:
          goal((0..3, m, b)): boolean

      - id: goal-accepts
        title: "`goal` accepts the state with everyone across"
        marks: 2
        call:
          goal((0, 0, right)): truthy
          goal((0..3, m, b)): mixed   # One answer for every state earns nothing.

      - id: goal-rejects
        title: "`goal` rejects every state with anyone on the left bank"
        marks: 2
        hint: The munchkins and the monsters must all be across.
        call:
          goal((1..3, m, b)): falsy
          goal((0, 1..3, b)): falsy
          goal((0..3, m, b)): mixed

  - id: legal
    title: Legal states
    attempted:
      call:
        legal((-1..4, m, b)): mixed   # One answer for every state earns nothing.
    criteria:
      - id: legal-matched
        title: "`legal` accepts equal numbers on both banks"
        marks: 2
        hint: To be outnumbered is to be fewer; equal numbers are safe.
        call:
          legal((1, 1, b)): truthy
          legal((2, 2, b)): truthy

      - id: legal-no-munchkins
        title: "`legal` accepts any monsters on a bank with no munchkins"
        marks: 2
        hint: Compare the numbers on a bank only if it has munchkins.
        call:
          legal((0|3, m, b)): truthy

      - id: legal-left
        title: "`legal` rejects munchkins outnumbered on the left bank"
        marks: 2
        call:
          legal((1, 2|3, b)): falsy
          legal((2, 3, b)): falsy

      - id: legal-right
        title: "`legal` rejects munchkins outnumbered on the right bank"
        marks: 2
        hint: Take the left bank's counts from the totals to get the right bank's.
        call:
          legal((2, 0|1, b)): falsy
          legal((1, 0, b)): falsy

      - id: legal-range
        title: "`legal` rejects impossible munchkin counts"
        marks: 1
        hint: The count must be from 0 to `munchkin_count`.
        call:
          legal((-1|4, m, b)): falsy

      - id: legal-counts
        title: "`legal` uses `munchkin_count` and `monster_count`, not 3"
        marks: 1
        source: {subprogram: legal, reads: [munchkin_count, monster_count], literal_never: 3}

  - id: tests
    title: Tests
    criteria:
      - id: tests-goal
        title: The program tries `goal` on an example
        marks: 1
        hint: Outside the search, print or assert what `goal` gives for a state that you choose.
        source: {tries: goal}

      - id: tests-legal
        title: The program tries `legal` on an example
        marks: 1
        hint: The sheet gives three states to try.
        source: {tries: legal}

  - id: search
    title: The search
    attempted:   # A path that is typed in earns nothing.
      checker: {use: path, ask: searched, run: false}
    criteria:
      - id: search-recursive
        title: The search is recursive, and is called
        marks: 2
        any:   # Not a recursive way to print the path, nor a game for the user to play.
          - source: {recursive: {calls: legal, calls_never: input}}
          - source: {recursive: {loop: true, calls_never: input}}
          - all:
              - source: {recursive: {calls: legal}}
              # Room to list every solution, and an Enter for each "press Enter to go on".
              - limits: &whole_run {time: 5s, output: 16MB}
                checker:
                  use: path
                  ask: shown
                  stdin: &enters "\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n"

      - id: search-shown
        title: The program ends, and shows a path from the start to the goal
        marks: 2
        limits: *whole_run
        checker: {use: path, ask: shown, stdin: *enters}

      - id: search-real
        title: The path is a real solution
        marks: 3
        limits: *whole_run
        checker: {use: path, ask: real, stdin: *enters}

      - id: search-no-repeats
        title: No state comes twice in the path
        marks: 1
        limits: *whole_run
        checker: {use: path, ask: no_repeats, stdin: *enters}
