# The directions have cases of their own, so that getting one right earns half.
# n stays small: a loop of n turns is a right answer, even with a print in it.
function: rotate
points: 4
cases:
  - name: one turn clockwise
    weight: 3
    hint: One turn clockwise takes the top row to the right column.
    calls:
      - args: {m: &lo_shu [[6, 1, 8], [7, 5, 3], [2, 9, 4]], d: CLOCK, n: 1}
        returns: [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
      - args: {m: &counting [[1, 2, 3], [4, 5, 6], [7, 8, 9]], d: CLOCK, n: 1}

  - name: two and three turns clockwise
    weight: 2
    hint: Each turn starts from the result of the turn before.
    calls:
      - args: {m: *lo_shu, d: CLOCK, n: 2}
      - args: {m: *lo_shu, d: CLOCK, n: 3}
      - args: {m: *counting, d: CLOCK, n: 2}
      - args: {m: *counting, d: CLOCK, n: 3}

  - name: no turn and whole circles clockwise
    hint: n may be 0, and four quarter turns bring every cell back to its place.
    calls:
      - args: {m: *counting, d: CLOCK, n: 0}
      - args: {m: *counting, d: CLOCK, n: 4}
      - args: {m: *counting, d: CLOCK, n: 8}
      - args: {m: *counting, d: CLOCK, n: 20}
      - args: {m: *counting, d: CLOCK, n: 1}

  - name: many turns clockwise, with negative and large cells
    hidden: true
    calls:
      - args: {m: *counting, d: CLOCK, n: 5}
      - args: {m: *counting, d: CLOCK, n: 6}
      - args: {m: *counting, d: CLOCK, n: 7}
      - args:
          m: &extreme [[2147483647, -1, 0], [-70000, 256, 16777217], [-2147483648, 1000, -9]]
          d: CLOCK
          n: 9
      - args: {m: *extreme, d: CLOCK, n: 14}
      - args: {m: *extreme, d: CLOCK, n: 43}

  - name: random grids, up to twelve turns clockwise
    args: {d: CLOCK}
    sweep: {m: {random: {min: 0, max: 99}}, n: {range: [0, 12]}}
    count: 3

  - name: one turn counter-clockwise
    weight: 3
    hint: One turn counter-clockwise takes the top row to the left column.
    calls:
      - args: {m: *lo_shu, d: COUNTER, n: 1}
        returns: [[8, 3, 4], [1, 5, 9], [6, 7, 2]]
      - args: {m: *counting, d: COUNTER, n: 1}

  - name: two and three turns counter-clockwise
    weight: 2
    hint: Each turn starts from the result of the turn before.
    calls:
      - args: {m: *lo_shu, d: COUNTER, n: 2}
      - args: {m: *lo_shu, d: COUNTER, n: 3}
      - args: {m: *counting, d: COUNTER, n: 2}
      - args: {m: *counting, d: COUNTER, n: 3}

  - name: no turn and whole circles counter-clockwise
    hint: n may be 0, and four quarter turns bring every cell back to its place.
    calls:
      - args: {m: *counting, d: COUNTER, n: 0}
      - args: {m: *counting, d: COUNTER, n: 4}
      - args: {m: *counting, d: COUNTER, n: 8}
      - args: {m: *counting, d: COUNTER, n: 20}
      - args: {m: *counting, d: COUNTER, n: 1}

  - name: many turns counter-clockwise, with negative and large cells
    hidden: true
    calls:
      - args: {m: *counting, d: COUNTER, n: 5}
      - args: {m: *counting, d: COUNTER, n: 6}
      - args: {m: *counting, d: COUNTER, n: 7}
      - args: {m: *extreme, d: COUNTER, n: 9}
      - args: {m: *extreme, d: COUNTER, n: 14}
      - args: {m: *extreme, d: COUNTER, n: 43}

  - name: random grids, up to twelve turns counter-clockwise
    args: {d: COUNTER}
    sweep: {m: {random: {min: 0, max: 99}}, n: {range: [0, 12]}}
    count: 3
