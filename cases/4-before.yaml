# Each case asks both ways round, so that neither constant passes it.
function: before
points: 6
cases:
  - name: the first cell decides when it differs
    hint: The first cell that differs settles it, whatever comes after.
    calls:
      - args: {m1: [[2, 7, 6], [9, 5, 1], [4, 3, 8]], m2: [[6, 1, 8], [7, 5, 3], [2, 9, 4]]}
        returns: true
      - args: {m1: [[6, 1, 8], [7, 5, 3], [2, 9, 4]], m2: [[2, 7, 6], [9, 5, 1], [4, 3, 8]]}
        returns: false

  - name: a tie in the first cell goes to the second
    hint: Move on to the next cell of the row only while the cells are equal.
    calls:
      - args: {m1: [[1, 2, 3], [4, 5, 6], [7, 8, 9]], m2: [[1, 4, 3], [4, 5, 6], [7, 8, 9]]}
        returns: true
      - args: {m1: [[1, 4, 3], [4, 5, 6], [7, 8, 9]], m2: [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}
        returns: false
      - args: {m1: [[8, 1, 6], [3, 5, 7], [4, 9, 2]], m2: [[8, 3, 4], [1, 5, 9], [6, 7, 2]]}
        returns: true
      - args: {m1: [[8, 3, 4], [1, 5, 9], [6, 7, 2]], m2: [[8, 1, 6], [3, 5, 7], [4, 9, 2]]}
        returns: false

  - name: a square does not come before itself
    weight: 2
    hint: The order is strict, so two equal squares give false.
    calls:
      - args: {m1: [[6, 1, 8], [7, 5, 3], [2, 9, 4]], m2: [[6, 1, 8], [7, 5, 3], [2, 9, 4]]}
        returns: false
      - args: {m1: [[0, 0, 0], [0, 0, 0], [0, 0, 0]], m2: [[0, 0, 0], [0, 0, 0], [0, 0, 0]]}
        returns: false
      - args: {m1: [[1, 1, 1], [1, 1, 1], [1, 1, 1]], m2: [[2, 2, 2], [2, 2, 2], [2, 2, 2]]}
        returns: true

  - name: a difference in any one cell
    hidden: true
    calls:
      - args: {m1: [[4, 5, 5], [5, 5, 5], [5, 5, 5]], m2: [[5, 5, 5], [5, 5, 5], [5, 5, 5]]}
        returns: true
      - args: {m1: [[5, 5, 5], [5, 5, 5], [5, 5, 5]], m2: [[4, 5, 5], [5, 5, 5], [5, 5, 5]]}
        returns: false
      - args: {m1: [[5, 4, 5], [5, 5, 5], [5, 5, 5]], m2: [[5, 5, 5], [5, 5, 5], [5, 5, 5]]}
        returns: true
      - args: {m1: [[5, 5, 5], [5, 5, 5], [5, 5, 5]], m2: [[5, 4, 5], [5, 5, 5], [5, 5, 5]]}
        returns: false
      - args: {m1: [[5, 5, 4], [5, 5, 5], [5, 5, 5]], m2: [[5, 5, 5], [5, 5, 5], [5, 5, 5]]}
        returns: true
      - args: {m1: [[5, 5, 5], [5, 5, 5], [5, 5, 5]], m2: [[5, 5, 4], [5, 5, 5], [5, 5, 5]]}
        returns: false
      - args: {m1: [[5, 5, 5], [4, 5, 5], [5, 5, 5]], m2: [[5, 5, 5], [5, 5, 5], [5, 5, 5]]}
        returns: true
      - args: {m1: [[5, 5, 5], [5, 5, 5], [5, 5, 5]], m2: [[5, 5, 5], [4, 5, 5], [5, 5, 5]]}
        returns: false
      - args: {m1: [[5, 5, 5], [5, 4, 5], [5, 5, 5]], m2: [[5, 5, 5], [5, 5, 5], [5, 5, 5]]}
        returns: true
      - args: {m1: [[5, 5, 5], [5, 5, 5], [5, 5, 5]], m2: [[5, 5, 5], [5, 4, 5], [5, 5, 5]]}
        returns: false
      - args: {m1: [[5, 5, 5], [5, 5, 4], [5, 5, 5]], m2: [[5, 5, 5], [5, 5, 5], [5, 5, 5]]}
        returns: true
      - args: {m1: [[5, 5, 5], [5, 5, 5], [5, 5, 5]], m2: [[5, 5, 5], [5, 5, 4], [5, 5, 5]]}
        returns: false
      - args: {m1: [[5, 5, 5], [5, 5, 5], [4, 5, 5]], m2: [[5, 5, 5], [5, 5, 5], [5, 5, 5]]}
        returns: true
      - args: {m1: [[5, 5, 5], [5, 5, 5], [5, 5, 5]], m2: [[5, 5, 5], [5, 5, 5], [4, 5, 5]]}
        returns: false
      - args: {m1: [[5, 5, 5], [5, 5, 5], [5, 4, 5]], m2: [[5, 5, 5], [5, 5, 5], [5, 5, 5]]}
        returns: true
      - args: {m1: [[5, 5, 5], [5, 5, 5], [5, 5, 5]], m2: [[5, 5, 5], [5, 5, 5], [5, 4, 5]]}
        returns: false
      - args: {m1: [[5, 5, 5], [5, 5, 5], [5, 5, 4]], m2: [[5, 5, 5], [5, 5, 5], [5, 5, 5]]}
        returns: true
      - args: {m1: [[5, 5, 5], [5, 5, 5], [5, 5, 5]], m2: [[5, 5, 5], [5, 5, 5], [5, 5, 4]]}
        returns: false

  - name: later cells do not overrule the first difference
    hidden: true
    calls:
      - args: {m1: [[4, 9, 9], [9, 9, 9], [9, 9, 9]], m2: [[6, 1, 1], [1, 1, 1], [1, 1, 1]]}
        returns: true
      - args: {m1: [[6, 1, 1], [1, 1, 1], [1, 1, 1]], m2: [[4, 9, 9], [9, 9, 9], [9, 9, 9]]}
        returns: false
      - args: {m1: [[5, 4, 9], [9, 9, 9], [9, 9, 9]], m2: [[5, 6, 1], [1, 1, 1], [1, 1, 1]]}
        returns: true
      - args: {m1: [[5, 6, 1], [1, 1, 1], [1, 1, 1]], m2: [[5, 4, 9], [9, 9, 9], [9, 9, 9]]}
        returns: false
      - args: {m1: [[5, 5, 4], [9, 9, 9], [9, 9, 9]], m2: [[5, 5, 6], [1, 1, 1], [1, 1, 1]]}
        returns: true
      - args: {m1: [[5, 5, 6], [1, 1, 1], [1, 1, 1]], m2: [[5, 5, 4], [9, 9, 9], [9, 9, 9]]}
        returns: false
      - args: {m1: [[5, 5, 5], [4, 9, 9], [9, 9, 9]], m2: [[5, 5, 5], [6, 1, 1], [1, 1, 1]]}
        returns: true
      - args: {m1: [[5, 5, 5], [6, 1, 1], [1, 1, 1]], m2: [[5, 5, 5], [4, 9, 9], [9, 9, 9]]}
        returns: false
      - args: {m1: [[5, 5, 5], [5, 4, 9], [9, 9, 9]], m2: [[5, 5, 5], [5, 6, 1], [1, 1, 1]]}
        returns: true
      - args: {m1: [[5, 5, 5], [5, 6, 1], [1, 1, 1]], m2: [[5, 5, 5], [5, 4, 9], [9, 9, 9]]}
        returns: false
      - args: {m1: [[5, 5, 5], [5, 5, 4], [9, 9, 9]], m2: [[5, 5, 5], [5, 5, 6], [1, 1, 1]]}
        returns: true
      - args: {m1: [[5, 5, 5], [5, 5, 6], [1, 1, 1]], m2: [[5, 5, 5], [5, 5, 4], [9, 9, 9]]}
        returns: false
      - args: {m1: [[5, 5, 5], [5, 5, 5], [4, 9, 9]], m2: [[5, 5, 5], [5, 5, 5], [6, 1, 1]]}
        returns: true
      - args: {m1: [[5, 5, 5], [5, 5, 5], [6, 1, 1]], m2: [[5, 5, 5], [5, 5, 5], [4, 9, 9]]}
        returns: false
      - args: {m1: [[5, 5, 5], [5, 5, 5], [5, 4, 9]], m2: [[5, 5, 5], [5, 5, 5], [5, 6, 1]]}
        returns: true
      - args: {m1: [[5, 5, 5], [5, 5, 5], [5, 6, 1]], m2: [[5, 5, 5], [5, 5, 5], [5, 4, 9]]}
        returns: false

  - name: zero and negative cells
    hint: Cells are signed ints, and are compared as numbers.
    calls:
      - args: {m1: [[1, 2, -1], [4, 5, 6], [7, 8, 9]], m2: [[1, 2, 1], [4, 5, 6], [7, 8, 9]]}
        returns: true
      - args: {m1: [[1, 2, 1], [4, 5, 6], [7, 8, 9]], m2: [[1, 2, -1], [4, 5, 6], [7, 8, 9]]}
        returns: false
      - args: {m1: [[1, 2, -7], [4, 5, 6], [7, 8, 9]], m2: [[1, 2, -2], [4, 5, 6], [7, 8, 9]]}
        returns: true
      - args: {m1: [[1, 2, -2], [4, 5, 6], [7, 8, 9]], m2: [[1, 2, -7], [4, 5, 6], [7, 8, 9]]}
        returns: false
      - args: {m1: [[0, 1, 0], [0, 0, 0], [0, 0, 0]], m2: [[0, 2, 0], [0, 0, 0], [0, 0, 0]]}
        returns: true
      - args: {m1: [[0, 2, 0], [0, 0, 0], [0, 0, 0]], m2: [[0, 1, 0], [0, 0, 0], [0, 0, 0]]}
        returns: false

  - name: cells of several digits
    hidden: true
    calls:
      - args: {m1: [[1, 2, 3], [9, 5, 6], [7, 8, 9]], m2: [[1, 2, 3], [10, 5, 6], [7, 8, 9]]}
        returns: true
      - args: {m1: [[1, 2, 3], [10, 5, 6], [7, 8, 9]], m2: [[1, 2, 3], [9, 5, 6], [7, 8, 9]]}
        returns: false
      - args: {m1: [[1, 2, 3], [2, 5, 6], [7, 8, 9]], m2: [[1, 2, 3], [65536, 5, 6], [7, 8, 9]]}
        returns: true
      - args: {m1: [[1, 2, 3], [65536, 5, 6], [7, 8, 9]], m2: [[1, 2, 3], [2, 5, 6], [7, 8, 9]]}
        returns: false
      - args: {m1: [[1, 2, 3], [4, 500, 6], [7, 8, 9]], m2: [[1, 2, 3], [5, 5, 6], [7, 8, 9]]}
        returns: true
      - args: {m1: [[1, 2, 3], [5, 5, 6], [7, 8, 9]], m2: [[1, 2, 3], [4, 500, 6], [7, 8, 9]]}
        returns: false

  - name: the smallest and largest ints
    hidden: true
    calls:
      # The difference of these two does not fit in an int.
      - args:
          m1: [[0, 0, 0], [0, -2147483648, 0], [0, 0, 0]]
          m2: [[0, 0, 0], [0, 2147483647, 0], [0, 0, 0]]
        returns: true
      - args:
          m1: [[0, 0, 0], [0, 2147483647, 0], [0, 0, 0]]
          m2: [[0, 0, 0], [0, -2147483648, 0], [0, 0, 0]]
        returns: false
      # These two are equal as floats.
      - args:
          m1: [[1, 1, 1], [1, 2147483646, 1], [1, 1, 1]]
          m2: [[1, 1, 1], [1, 2147483647, 1], [1, 1, 1]]
        returns: true
      - args:
          m1: [[1, 1, 1], [1, 2147483647, 1], [1, 1, 1]]
          m2: [[1, 1, 1], [1, 2147483646, 1], [1, 1, 1]]
        returns: false

  - name: every pair of grids of seven ones and two twos
    hidden: true
    sweep:
      m1: {permutations: [1, 1, 1, 1, 1, 1, 1, 2, 2]}
      m2: {permutations: [1, 1, 1, 1, 1, 1, 1, 2, 2]}
