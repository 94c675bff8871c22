# The places for keys that no bundled rubric has, for schema_test.py. It marks nothing.
format: 1
id: other-keys
total: 1
checkers: {own: {program: schema_test.py}}
partial: true
wordings: {won: Bingo}
repair: {show: true, effort: 1, follow_through: true}
sections:
  - id: all
    criteria:
      - id: others
        marks: 1
        partial: false
        decided: [{said: {won: Bingo}, gets: 50%}, {program: a1, gets: 0%}]
        all:
          - dialogue: [number: {value: 1}, expect: {regex: a+}, send: a, refuses: {unlike: b}]
          - {stdin: "", stdout: ""}
          - {query: fail, answers: false}
          - {predicate: parent/2}
          - {commentary: example}
          - source: {subprogram: menu}
          - source: {calls: menu}
          - source: {integers: count}
          - source: {class: Tank, static: count, methods: fill, calls_parent: fill, abstract: true}
          - source: {demonstrates: {creates: Tank, catches: drain}}
          - suite: {file: schema_test.py}
          - style: {at_most: 1}
