# The task: keep a shopping list in list.txt, which may not exist yet. A menu offers 1 show, 2 add,
# 3 remove, and 4 save and quit. Say "The list is empty", "Not on the list" and "Unknown choice".
format: 1
id: shopping-list
title: Shopping list
total: 8
reference: shopping.py
fixed: [wording]   # the task gives its messages, so `verify --variants` keeps them

sections:
  - id: menu
    title: The menu
    files: [data/list.txt]   # each run starts with a fresh copy
    criteria:
      - id: show
        title: Offers to show the saved list, and does
        marks: 1
        dialogue: [expect: show, send: "1", expect: bread, expect: milk]
      - id: add
        title: Adds an item
        marks: 1
        dialogue: [send: "2", send: tea, send: "1", expect: tea]
      - id: remove
        title: Removes an item, and only that one
        marks: 1
        dialogue: [send: "3", send: bread, send: "1", expect: milk, never: bread]
      - id: mistakes
        title: Goes on after an absent item or an unknown choice
        marks: 1
        dialogue:
          - send: "3"
          - send: tea
          - expect: not on the list
          - send: "9"
          - expect: unknown choice
          - waits: true
      - id: save
        title: Saves the list when it quits
        marks: 3
        hint: Write one item on each line.
        dialogue: [send: "2", send: tea, send: "4", exit: any]
        writes:
          list.txt: "bread\nmilk\ntea\n"

  - id: first-run
    title: The first run
    criteria:
      - id: no-file
        title: Starts with an empty list when there is no file
        marks: 1
        hidden: true
        dialogue: [send: "1", expect: the list is empty]

answers:
  - {path: answers/never_saves.py, lost: [save]}
  - {path: answers/Shopping.java, lost: [no-file]}
