format: 1
id: doubling
title: Double a number
total: 6
advice: {below: 4, text: Try the exercises on input again.}
sections:
  - id: works
    title: What it does
    criteria:
      - id: asks
        title: Asks for a number
        marks: 1
        dialogue:
          - expect: number
          - waits: true
      - id: doubles
        title: Doubles it
        marks: 2
        hint: Turn the text into a number with `int`.
        dialogue:
          - send: "21"
          - number: 42
      - id: negative
        title: Doubles a negative number
        marks: 1
        hidden: true
        dialogue:
          - send: "-7777"
          - number: -15554
  - id: style
    title: How it reads
    criteria:
      - id: names
        title: Uses clear names
        marks: 2
        review: Do the names say what they hold?
