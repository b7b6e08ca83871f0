# Each case has a magic square too, so that "return false" earns nothing.
function: is_magic_square
points: 6
params: {grid: {length: 3, direction: inout}} # inout: the grid must come back as it was
cases:
  - name: the example, and a jumble
    calls:
      - &magic {args: {grid: [[4, 9, 2], [3, 5, 7], [8, 1, 6]]}, returns: true}
      - {args: {grid: [[1, 2, 4], [3, 6, 5], [7, 8, 9]]}, returns: false}

  - name: rows and columns both count
    calls:
      - *magic
      - args: {grid: [[1, 3, 2], [6, 5, 4], [8, 7, 9]]}
      - args: {grid: [[1, 6, 8], [3, 5, 7], [2, 4, 9]]}

  - name: both diagonals count
    calls:
      - *magic
      - args: {grid: [[1, 6, 8], [9, 2, 4], [5, 7, 3]]}
      - args: {grid: [[2, 4, 9], [6, 8, 1], [7, 3, 5]]}

  - name: no number may repeat
    hint: Equal sums are not enough.
    calls:
      - *magic
      - args: {grid: [[5, 5, 5], [5, 5, 5], [5, 5, 5]]}
      - args: {grid: [[4, 6, 5], [6, 5, 4], [5, 4, 6]]}

  - name: numbers outside MIN to MAX
    hint: Check a number's range before you use it as an index.
    calls:
      - *magic
      - args: {grid: [[3, 10, 2], [4, 5, 6], [8, 0, 7]]}
      - args: {grid: [[5, 10, 3], [4, 6, 8], [9, 2, 7]]}
      - args: {grid: [[3, 8, 1], [2, 4, 6], [7, 0, 5]]}
      - args: {grid: [[-1000000, 1, 8], [7, 5, 3], [2, 9, 4]]}

  - name: every arrangement of 1 to 9
    hidden: true
    sweep: {grid: {permutations: [1, 2, 3, 4, 5, 6, 7, 8, 9]}}
