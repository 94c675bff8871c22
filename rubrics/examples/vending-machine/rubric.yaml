# The task: write a vending machine. It takes 10p and 20p coins up to 50p, sells a drink for 30p,
# gives refunds, and shows the credit after each choice until the customer types `quit`.
format: 1
id: vending-machine
title: Vending machine
total: 8
reference: machine.py
mend: true

synonyms:
  credit: [balance, money, total, coins, pence]
  drink: [can, cola, bottle]
facts:
  credit: {number_after: [Credit]}
  served: {say: [Here is your drink., your drink, enjoy, drink dispensed]}
game:
  variables: [credit]
  choices: ["10", "20", buy, refund, quit]
  jobs:
    show_credit: {shows: credit}

sections:
  - id: money
    title: Money
    criteria:
      - {id: start, title: The credit starts at 0, marks: 1, start: {variables: integers}}
      - id: coins
        title: Coins add to the credit
        marks: 1
        play: {choose: ["10", "20"], only: possible}
      - id: limit
        title: A coin that would pass 50p is refused
        marks: 1
        hint: Work out the new credit before you accept the coin.
        play: {choose: ["10", "20"], only: impossible}
      - id: sale
        title: A drink is sold for 30p, and only then
        marks: 1
        hint: Exactly 30p is enough.
        all:
          - play: {choose: buy, from: credit >= 30, result: right, says: served}
          - play: {choose: buy, from: credit < 30, result: right, never_says: served}
      - {id: refund, title: A refund empties the credit, marks: 1, play: {choose: refund}}
  - id: program
    title: The program
    criteria:
      - {id: shown, title: The credit is shown, marks: 1, probe: {shows: credit}}
      - id: loop
        title: It goes on until the customer quits
        marks: 1
        all:
          - repeats: {}
          - play: {choose: quit, from: credit == 0, stops: true}
      - id: subprogram
        title: A commented subprogram shows the credit
        marks: 1
        source: {commented: [show_credit]}

subprograms:
  show_credit: {also: [display, show, status], prints: [credit, balance]}

answers:
  - {path: answers/one_turn.py, lost: [limit, loop, subprogram]}
  - {path: answers/Machine.java, lost: [sale]}
