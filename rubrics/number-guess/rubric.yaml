format: 1
id: number-guess
title: Guess the number  # The lines and rulings of scheme.md.
total: 12
languages: [python, c, cpp, csharp, java, javascript]
reference: ../../reference/number-guess/guess.py
mend: {charge: {not_converted: G2, never_called: P1}}
repair: {effort: 0.1, follow_through: false}
second_look: {losing: 75%}
chance: 62
synonyms: {guesses: [times, steps, moves, count, trails, trys, attemps, took, intentos, tentativas, essais, versuche, tentativi, попыток]}

inputs:
  guess: {asked: [guess, number, integer]}
  # Extras that some programs ask for. Of levels that draw alike, the one with 7 tries is played.
  level: {asked: [difficulty, level, mode], one_of: {medium: [7, seven]}, usually: medium, optional: true}
  tries: {asked: [limit, how many tries, how many guesses, how many attempts, how many chances, number of tries, number of guesses, number of attempts, number of chances], usually: 10, optional: true}
  rounds: {asked: [how many rounds, number of rounds, how many games, number of games, how many times, how many players, number of players], usually: 1, optional: true}
  lowest: {asked: [lower bound, lower limit, lower range, minimum, min, lowest, smallest, starting number, starting range, start of], usually: 1, optional: true}
  highest: {asked: [upper bound, upper limit, upper range, maximum number, maximum value, maximum range, max number, max range, highest, largest, ending number, ending range, end of], usually: 100, optional: true}

sections:
  - id: guess
    title: One guess
    criteria:
      - id: G1
        title: The secret is a random number from 1 to 100, and stays the same during a game
        marks: 1
        hint: Pick the number once, before the loop, and check both ends of the range.
        given: {guess: [30, 80]}
        draws: 1..100
        draws_once: true
      - id: G2
        title: It asks for a guess and stores it as a number
        marks: 1
        all:
          - {given: {guess: 30}, asks: guess, crashes: false}
          - any: [{given: {guess: 7}, never_says: too_high}, {given: {guess: 30}, says: too_high}]  # As text, 7 is above 62.
      - id: G3
        title: A wrong guess gets the right hint
        marks: 1
        all: [{given: {guess: 30}, says: too_low, unlike: {guess: 80}}, {given: {guess: 80}, says: too_high, unlike: {guess: 30}}]
      - id: G4
        title: A right guess, and only a right guess, gets a winning message
        marks: 1
        needs: G3
        all:
          - {given: {guess: 62}, says: won, unlike: {guess: 30}}
          - all: [{given: {guess: 30}, never_says: won}, {given: {guess: 80}, never_says: won}]
  - id: game
    title: The whole game
    criteria:
      - id: L1
        title: It asks again after a wrong guess, and stops after a right one
        marks: 1
        needs: G4
        all: [{given: &game {guess: [30, 80, 62]}, one_game: true, stops: true}, {given: {guess: [30, 62]}, one_game: true, stops: true}]
      - id: L2
        title: A win shows the number of guesses taken
        marks: 1
        hint: Count every guess, the winning one too.
        needs: G4
        all: [{given: *game, shows: {guesses: 3}}, {given: {guess: [30, 62]}, shows: {guesses: 2}}]
      - id: L3
        title: The player gets exactly 7 tries
        marks: 1
        all:
          - &limits {given: {guess: [30, 80, 35, 75, 40, 70, 45, 65]}, one_game: true, asks: {guess: 7}}
          - any: [{given: &seventh {guess: [30, 80, 35, 75, 40, 70, 62]}, never_says: lost}, {given: *seventh, says: won}]
      - id: L4
        title: When the tries run out, and only then, it says so and shows the number
        marks: 1
        given: &long {guess: [30, 80, 35, 75, 40, 70, 45, 69, 46, 68, 47, 67, 48, 66, 49, 65, 50, 64, 51, 63, 52]}
        one_game: true
        says: lost
        unlike: {last_try: {guess: 62}}
        shows: 62
  - id: validate
    title: Silly guesses
    criteria:
      - id: V1
        title: A guess outside 1 to 100 gets an error and is asked for again; 1 and 100 are accepted
        marks: 1
        hint: Keep asking in a loop until the guess is in range.
        validates: {input: guess, accepts: [1, 100], refuses: [0, 101], complains: true}
      - id: V2
        title: A rejected guess does not use up a try or add to the count
        marks: 1
        all:
          - any:
              - all: [{given: *game, ignores: {guess: 101}}, {given: *long, one_game: true, ignores: {guess: 101}}]
              - all: [{given: *game, ignores: {guess: 0}}, {given: *long, one_game: true, ignores: {guess: 0}}]
          - any: [{given: *game, shows: {guesses: any}}, {given: *long, one_game: true, says: lost, unlike: {last_try: {guess: 62}}}, *limits,
                  {review: "Guesses out of range are refused, but none are counted or limited. Does that earn the mark?"}]
  - id: practice
    title: Good practice
    criteria:
      - {id: P1, title: A subprogram of your own does part of the work, marks: 1, source: {own_subprograms: 1}}
      - {id: P2, title: At least two comments explain the code, marks: 1, source: {comments: 2, summary_counts: true, comment_words: 2}}
