# The lines and rulings of scheme.md.
format: 1
id: cinema-tickets
title: Cinema tickets
total: 14
reference: ../../reference/cinema-tickets/tickets.py
mend: true

synonyms: {adult: [grownup, grown], child: [kid, junior], senior: [oap, pensioner, elderly, concession]}
inputs:
  adults: {asked: adult, usually: 2}
  children: {asked: child, usually: 2}
  seniors: {asked: senior, usually: 1}
  day: {asked: day, usually: Friday, one_of: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]}
  film: {asked: [film, movie], usually: Up, optional: true}

values:   # Each is judged from the pupil's own earlier ones.
  adult_cost: {labelled: adult, is: adults * 9.50}
  child_cost: {labelled: child, is: children * 5.25}
  senior_cost: {labelled: senior, is: seniors * 6.80}
  subtotal: {labelled: [subtotal, before], is: adult_cost + child_cost + senior_cost}
  tuesday_discount: {labelled: tuesday, is: 1.50 * (adults + children + seniors) if day == Tuesday}
  group_discount:
    labelled: [group, party, 10%]
    is: 10% * (subtotal - tuesday_discount) if adults + children + seniors >= 6
    within: 0.01
  total: {labelled: [total, pay, due, final], is: subtotal - tuesday_discount - group_discount, within: 0.01}

sections:
  - id: booking
    title: Taking the booking
    criteria:
      - {id: B1, marks: 1, title: "It asks for the adults, children and seniors", asks: [adults, children, seniors]}
      - {id: B2, marks: 1, title: It asks for the day, asks: day}
      - id: B3
        marks: 1
        title: A number outside 0 to 20 is asked for again until it is right
        validates: {input: [adults, children, seniors], accepts: [0, 20], refuses: [-1, 21]}
        once: asking
      - id: B4
        marks: 1
        title: Text that is not a whole number is asked for again, with no crash
        validates: {input: [adults, children, seniors], refuses: [two]}
      - id: B5
        marks: 1
        title: A day that is not real is asked for again until it is right
        validates: {input: day, refuses: [Chewsday], accepts: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]}
        once: asking
  - id: price
    title: Working out the price
    criteria:
      - {id: P1, marks: 1, title: Each type costs its number times its price, works_out: [adult_cost, child_cost, senior_cost], once: sums}
      - {id: P2, marks: 1, title: The three costs are added up, works_out: [subtotal, total], once: sums}
      - id: P3
        marks: 1
        title: On Tuesday, and only then, 1.50 comes off every ticket
        all:
          - {given: {day: Tuesday}, works_out: [tuesday_discount, total]}
          - {given: {day: Thursday}, works_out: tuesday_discount}
        once: sums
      - id: P4
        marks: 1
        title: For 6 or more people, and only then, 10% comes off
        all:
          - {given: {adults: 3, children: 2, seniors: 1}, works_out: [group_discount, total]}
          - {given: {adults: 1, children: 2, seniors: 3}, works_out: group_discount}
          - {given: {adults: 2, children: 2, seniors: 1}, works_out: group_discount}
        once: sums
      - id: P5
        marks: 1
        title: A group on a Tuesday gets both, the Tuesday discount first
        given: &both {adults: 2, children: 4, seniors: 3, day: Tuesday}
        works_out: [tuesday_discount, group_discount, total]
        once: sums
  - id: receipt
    title: The receipt
    criteria:
      - id: R1
        marks: 1
        title: Each type of ticket is shown with its number and what it comes to
        given: *both
        shows: {adult_cost: [2, any], child_cost: [4, any], senior_cost: [3, any]}
      - id: R2
        marks: 1
        title: Each discount given is shown with what it saves
        given: *both
        shows: {tuesday_discount: any, group_discount: any}
      - {id: R3, marks: 1, title: The total to pay is shown and labelled, given: *both, shows: {total: any}}
      - id: R4
        marks: 1
        title: Every amount of money has two decimal places
        all: [{decimals: 2}, {given: *both, decimals: 2}]
