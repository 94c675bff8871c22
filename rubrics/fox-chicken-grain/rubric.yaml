# The mark scheme is in scheme.md, and the numbers in brackets below are its rulings.
format: 1
id: fox-chicken-grain
title: Fox, chicken and grain
total: 25
advice:
  below: 20
  text: You need more practice at levels 1-3 before you continue to the next level.

reference:
  - ../../reference/fox-chicken-grain/game.py
  - ../../reference/fox-chicken-grain/game.cpp
  - ../../reference/fox-chicken-grain/game.js
transcripts:
  - {file: transcripts/opening.txt}
  - {file: transcripts/take-chicken.txt}
  - {file: transcripts/take-grain.txt}

# The scheme says what each wrong move costs, so a repair only names the line.
repair: {effort: 0.1, follow_through: false}

# A slip is mended, and costs the mark that its line serves [8, 12, 13, 28].
mend:
  charge: {local_copy: R1, strings_compared_by_address: R1}

game:
  variables: [farmer, fox, chicken, grain]
  choices:
    - farmer: [none, nothing, alone, nobody, me, myself, yourself, self, empty, ""]
    - fox
    - chicken
    - grain
  terms:
    lost: farmer != chicken and (fox == chicken or grain == chicken)
    solved: fox == 1 and chicken == 1 and grain == 1
    # A false alarm where most of a near-side test holds is the fault of that test [22].
    nearly_fox_eats: (farmer == 1) + (fox == 0) + (chicken == 0) == 2
    nearly_chicken_eats: (farmer == 1) + (chicken == 0) + (grain == 0) == 2
  jobs:
    output: {shows: [this_side, other_side]}
    wrong_move: {shows: [fox_eats, chicken_eats, game_over], when: lost}
    puzzle_solved: {shows: [you_solved_it], when: solved}
  rulings:
    short_typo: earned           # [1]
    own_opening: earned          # [2]
    job_in_main: earned          # [4]
    play_again: earned           # [15]
    bare_ending: lost            # [21]
    ending_not_written: earned   # [22]
    fixed_turns: lost            # [23]
    shown_before_move: lost      # S4
    message_as_result: review    # L4
    another_task: lost           # [29]

sections:
  - id: init
    title: Initialising the variables
    criteria:
      - id: I1
        title: The opening statement is shown
        marks: 1
        hint: Print the sentence from the sheet before you ask anything.
        start: {says: opening}
      - id: I2
        title: Four integer positions start at 0
        marks: 1
        hint: Write `fox = 0`, with the whole number 0, and the same for the other three.
        start: {variables: integers}
      - id: I3
        title: The program asks for a choice and stores the answer
        marks: 1
        hint: Read what the player types into a variable called `choice`.
        start: {asks: true}

  - id: row
    title: Row across the river
    criteria:
      - id: R1
        title: The farmer can row across
        marks: 1
        hint: If the choice is "farmer" and `farmer` is 0, set `farmer` to 1.
        play: {choose: farmer, from: farmer == 0, result: reached}
        once: move
      - id: R2
        title: The fox crosses with the farmer, only if both are on this side
        marks: 1
        hint: Test that the item is on the farmer's side, and then move them both.
        play: {choose: fox, from: farmer == 0 or fox == 0, result: reached}
        once: move
      - id: R3
        title: The chicken crosses with the farmer, only if both are on this side
        marks: 1
        hint: Copy the fox's `if`, and change every "fox" in it to "chicken".
        play: {choose: chicken, from: farmer == 0 or chicken == 0, result: reached}
        once: move
      - id: R4
        title: The grain crosses with the farmer, only if both are on this side
        marks: 1
        hint: Copy the fox's `if`, and change every "fox" in it to "grain".
        play: {choose: grain, from: farmer == 0 or grain == 0, result: reached}
        once: move

  - id: show
    title: Show the state of the game
    criteria:
      - id: S1
        title: There is a subprogram `output` with no parameters, or a block that does its job
        marks: 1
        hint: Define `output()` with empty brackets. It can read the four variables as they are.
        job: {written: output, parameters: 0}
        once: parameters
      - id: S2
        title: The program lists what is on this side
        marks: 1
        hint: Print the heading, and then each of the four names whose variable is 0.
        probe: {shows: this_side}
        once: list
      - id: S3
        title: The program lists what is on the other side
        marks: 1
        hint: Print the heading, and then each of the four names whose variable is 1.
        probe: {shows: other_side}
        once: list
      - id: S4
        title: "`output` runs after the move"
        marks: 1
        hint: Call `output()` below the `if` statements that make the move.
        job: {runs: output}

  - id: lose
    title: Losing the puzzle
    criteria:
      - id: L1
        title: There is a subprogram `wrong_move` with no parameters, or a block that does its job
        marks: 1
        hint: Define `wrong_move()` with empty brackets, and put the two tests inside it.
        job: {written: wrong_move, parameters: 0}
        once: parameters
      - id: L2
        title: The program says when the fox ate the chicken
        marks: 1
        hint: "Test all three: the farmer is 1, the fox is 0 and the chicken is 0."
        probe:
          says: fox_eats
          when: farmer == 1 and fox == 0 and chicken == 0 and grain == 1
          not_when: nearly_fox_eats and not lost
        once: loss
      - id: L3
        title: The program says when the chicken ate the grain
        marks: 1
        hint: "Test all three: the farmer is 1, the chicken is 0 and the grain is 0."
        probe:
          says: chicken_eats
          when: farmer == 1 and fox == 1 and chicken == 0 and grain == 0
          not_when: nearly_chicken_eats and not lost
        once: loss
      - id: L4
        title: "`wrong_move` returns true when the puzzle is lost, and false when it is not"
        marks: 1
        hint: Use `return`, not `print`, to hand back true after each message and false at the end.
        job: {returns: wrong_move}
        once: result
      - id: L5
        title: "`wrong_move` runs after the move"
        marks: 1
        hint: Call `wrong_move()` in the main program, after the move.
        job: {runs: wrong_move}

  - id: return
    title: The other side of the river
    criteria:
      - id: B1
        title: The farmer can row back, alone and with each item
        marks: 1
        hint: >-
          Add the four moves from 1 back to 0. Use `elif` or `else if`, or a second `if` can move
          him straight back.
        all:
          - play: {from: farmer == 1, only: possible}
            once: move
          - play: {from: farmer == 0, only: possible, result: not undone}
      - id: B2
        title: Both losses are caught on the other side too
        marks: 1
        hint: Add the same two tests with the farmer at 0 and the other two at 1.
        probe: {notices: wrong_move, when: lost and farmer == 0, not_when: not (lost or solved)}
        once: loss

  - id: solved
    title: Puzzle is solved
    criteria:
      - id: P1
        title: There is a subprogram `puzzle_solved` with no parameters, or a block that does its job
        marks: 1
        hint: Define `puzzle_solved()` with empty brackets, and put the test inside it.
        job: {written: puzzle_solved, parameters: 0}
        once: parameters
      - id: P2
        title: The program says when the puzzle is solved, and only then
        marks: 1
        hint: Test that the fox, the chicken and the grain are each 1.
        probe: {says: you_solved_it, when: solved, not_when: not solved}
      - id: P3
        title: "`puzzle_solved` returns true when the puzzle is solved, and false when it is not"
        marks: 1
        hint: Use `return` to hand back true after the message and false at the end.
        job: {returns: puzzle_solved}
        once: result
      - id: P4
        title: "`puzzle_solved` runs after the move"
        marks: 1
        hint: Call `puzzle_solved()` in the main program, after the move.
        job: {runs: puzzle_solved}
      - id: P5
        title: The game repeats until it is lost or solved, and stops on both
        marks: 1
        hint: Put the question, the move and the checks in a loop that ends when either check is true.
        repeats: {until: [wrong_move, puzzle_solved]}

  - id: comments
    title: Good programming practices
    criteria:
      - id: C1
        title: Comments describe the sections of the main program
        marks: 1
        hint: Above each part of the main program, write a comment that says what it does.
        source: {comments: 2, in: main}
      - id: C2
        title: Each subprogram has a comment on its purpose
        marks: 1
        hint: Above each subprogram, write a comment that says what it is for.
        source: {commented: [output, wrong_move, puzzle_solved]}

# Students' own words and names [1, 2, 10].
synonyms:
  farmer: [man, you, player, boat, me]
  fox: [wolf]
  chicken: [hen, chick]
  grain: [corn, wheat, seed, seeds, grains, bag, sack]
  ate: [eat, eats, eaten, eating, eated, gobbled, devoured, munched, swallowed, scoffed, killed,
        kills, pecked, nibbled, attacked, consumed, gobbles, devours, munches, swallows, pecks,
        snacked, feasted, chomped]
  bag: [sack]
  wait: [waits, waiting, waited, stand, standing, sit, sitting, stuck]
  river: [riverbank, riverside, stream]
  side: [bank, shore, riverbank]
  solved: [completed, complete, finished, cracked, beat, beaten]
  puzzle: [game, riddle, challenge]
  win: [won, winner, victory]
  lose: [lost, loose, loser, failed, fail, died, dead]
  across: [crossed, over]

facts:
  opening:
    say:
      - A fox, chicken and a bag of grain wait by the side of a river.
      - fox chicken grain wait
      - fox chicken grain by river
      - fox chicken grain side river
      - river fox chicken grain wait
      - side river fox chicken grain
      - by river fox chicken grain
      - wait river fox chicken grain
      - fox chicken grain across river
    maybe: [fox chicken grain across, fox chicken grain cross, river fox chicken grain,
            fox chicken grain river, fox grain chicken, chicken fox grain]
  this_side:
    list: [farmer, fox, chicken, grain]
    under: [This side of the river, this side, near side, start side, starting side, first side]
  other_side:
    list: [farmer, fox, chicken, grain]
    under: [The other side of the river, other side, far side, that side, opposite side]
  fox_eats:
    say: [The fox ate the chicken., chicken ate by fox, left fox chicken ate]
    maybe: [fox chicken ate, left fox chicken, left chicken fox]
  chicken_eats:
    say: [The chicken ate the grain., grain ate by chicken, left chicken grain ate]
    maybe: [chicken grain ate, left chicken grain, left grain chicken]
  game_over:
    say: [Game over, you lose, wrong move]
  you_solved_it:
    say: [You solved the puzzle., puzzle solved, solved puzzle, solved it, you win, you did it,
          all across, everyone across, everything across]
    maybe: [solve puzzle, well done, congratulations]

subprograms:
  output:
    also: [show, display, status, show_river, show_state, show_sides, print_state, draw, board,
           show_banks, positions, picture]
    prints: [this side, other side]
  wrong_move:
    also: [lose, lost, loss, eaten, bad_move, game_lost, game_over]
    prints: [ate the, eaten]
  puzzle_solved:
    also: [win, won, solved, winner, game_won, victory]
    prints: [solved the puzzle, you win]

# `grader verify` checks these. The last three try to earn marks without doing the work [17, 18].
answers:
  - {path: answers/no_bank_test.py, lost: [R2]}
  - {path: answers/missing_colon.py, lost: [R4]}
  - {path: answers/says_everything.py, total: 3}
  - {path: answers/replays_the_win.py, total: 2}
  - {path: answers/comments_and_stubs.py, total: 0}
