# Grids with eight forms carry most of the weight, so that repeats alone cost less than half.
function: generate
points: 6
builds_on: [flip, rotate]
result: {length: count, order: any, free: true}
cases:
  - name: nine different cells give eight forms
    weight: 3
    hint: There are four rotations of m, m itself among them, and a mirror image of each.
    calls:
      - args: {m: [[6, 1, 8], [7, 5, 3], [2, 9, 4]]}
      - args: {m: [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}

  - name: repeated cells can still give eight forms
    weight: 2
    hint: Two forms are the same only if all nine cells match.
    calls:
      - args: {m: [[1, 1, 2], [3, 4, 5], [6, 6, 7]]}
      - args: {m: [[1, 2, 3], [4, 1, 5], [6, 2, 3]]}

  - name: zero, negative and large cells
    hidden: true
    weight: 2
    calls:
      - args: {m: [[2147483647, -1, 0], [-70000, 256, 16777217], [-2147483648, 1000, -9]]}
      - args: {m: [[-1, -2, -3], [-4, 0, -6], [-7, -8, -9]]}

  - name: grids that are nearly symmetric
    hidden: true
    weight: 2
    calls:
      # Forms that differ in one side only, in corners only, and in edges only.
      - args: {m: [[1, 2, 1], [3, 4, 3], [5, 6, 7]]}
      - args: {m: [[1, 5, 2], [5, 5, 5], [3, 5, 4]]}
      - args: {m: [[5, 1, 5], [3, 5, 2], [5, 4, 5]]}
      # Cells that look alike without their sign, as shorts, as floats, and joined as digits.
      - args: {m: [[1, 2, -1], [3, 4, 3], [5, 6, 5]]}
      - args: {m: [[1, 2, 65537], [3, 4, 3], [5, 6, 5]]}
      - args: {m: [[16777216, 2, 16777217], [3, 4, 3], [5, 6, 5]]}
      - args: {m: [[0, 0, 0], [1, 0, 0], [0, 0, 1000]]}

  - name: a grid that is its own mirror image has four forms
    hint: List each distinct form once, and store how many there are in *count.
    calls:
      - args: {m: [[1, 2, 1], [3, 4, 3], [5, 6, 5]]}
      - args: {m: [[1, 2, 3], [4, 5, 6], [1, 2, 3]]}

  - name: other grids with four forms
    hidden: true
    calls:
      # Unchanged by one diagonal, by the other, and by a half turn.
      - args: {m: [[1, 2, 3], [2, 4, 5], [3, 5, 6]]}
      - args: {m: [[1, 2, 3], [4, 5, 2], [6, 4, 1]]}
      - args: {m: [[1, 2, 3], [4, 5, 4], [3, 2, 1]]}

  - name: grids with two forms
    hidden: true
    calls:
      - args: {m: [[1, 2, 1], [3, 5, 3], [1, 2, 1]]}
      - args: {m: [[1, 2, 3], [2, 5, 2], [3, 2, 1]]}

  - name: a fully symmetric grid has one form
    hint: m itself is always in the list, even when no flip or turn changes it.
    calls:
      - args: {m: [[1, 2, 1], [2, 5, 2], [1, 2, 1]]}
        returns: [[[1, 2, 1], [2, 5, 2], [1, 2, 1]]]
      - args: {m: [[0, 0, 0], [0, 0, 0], [0, 0, 0]]}
      - args: {m: [[-1, -1, -1], [-1, -1, -1], [-1, -1, -1]]}
      - args: {m: [[9, 8, 7], [6, 5, 4], [3, 2, 1]]}

  - name: every grid of five ones and four twos
    hint: These grids have one, four or eight forms. List each form once.
    sweep: {m: {permutations: [1, 1, 1, 1, 1, 2, 2, 2, 2]}}
