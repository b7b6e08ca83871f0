# Each written case ends with a magic square, so that neither constant passes it. Among the rejected grids
# is one for every way of checking too few lines, whether against 15 or against each other.
function: is_magic_square
points: 5
cases:
  - name: the Lo Shu square is magic and a jumble is not
    calls:
      - {args: {m: [[1, 2, 4], [3, 6, 5], [7, 8, 9]]}, returns: false}
      - {args: {m: [[6, 1, 8], [7, 5, 3], [2, 9, 4]]}, returns: true}

  - name: all eight magic squares
    hidden: true
    calls:
      - {args: {m: [[9, 7, 3], [1, 8, 5], [2, 6, 4]]}, returns: false}
      - {args: {m: [[2, 7, 6], [9, 5, 1], [4, 3, 8]]}, returns: true}
      - {args: {m: [[2, 9, 4], [7, 5, 3], [6, 1, 8]]}, returns: true}
      - {args: {m: [[4, 3, 8], [9, 5, 1], [2, 7, 6]]}, returns: true}
      - {args: {m: [[4, 9, 2], [3, 5, 7], [8, 1, 6]]}, returns: true}
      - {args: {m: [[6, 1, 8], [7, 5, 3], [2, 9, 4]]}, returns: true}
      - {args: {m: [[6, 7, 2], [1, 5, 9], [8, 3, 4]]}, returns: true}
      - {args: {m: [[8, 1, 6], [3, 5, 7], [4, 9, 2]]}, returns: true}
      - {args: {m: [[8, 3, 4], [1, 5, 9], [6, 7, 2]]}, returns: true}

  - name: every row counts
    hint: All three rows must have the same sum as the columns and the diagonals.
    calls:
      - {args: {m: [[1, 3, 2], [6, 5, 4], [8, 7, 9]]}, returns: false}
      - {args: {m: [[1, 3, 2], [9, 8, 7], [5, 4, 6]]}, returns: false}
      - {args: {m: [[2, 8, 5], [7, 4, 1], [6, 3, 9]]}, returns: false}
      - {args: {m: [[2, 7, 6], [9, 5, 1], [4, 3, 8]]}, returns: true}

  - name: every column counts
    hint: All three columns must have the same sum as the rows and the diagonals.
    calls:
      - {args: {m: [[1, 6, 8], [3, 5, 7], [2, 4, 9]]}, returns: false}
      - {args: {m: [[1, 9, 5], [3, 8, 4], [2, 7, 6]]}, returns: false}
      - {args: {m: [[2, 7, 6], [8, 4, 3], [5, 1, 9]]}, returns: false}
      - {args: {m: [[2, 9, 4], [7, 5, 3], [6, 1, 8]]}, returns: true}

  - name: the main diagonal counts
    hint: The diagonal from the top left must have the same sum as the rows.
    calls:
      - {args: {m: [[1, 5, 9], [6, 7, 2], [8, 3, 4]]}, returns: false}
      - {args: {m: [[1, 6, 8], [9, 2, 4], [5, 7, 3]]}, returns: false}
      - {args: {m: [[9, 4, 2], [1, 8, 6], [5, 3, 7]]}, returns: false}
      - {args: {m: [[4, 3, 8], [9, 5, 1], [2, 7, 6]]}, returns: true}

  - name: the other diagonal counts
    hidden: true
    calls:
      - {args: {m: [[2, 4, 9], [6, 8, 1], [7, 3, 5]]}, returns: false}
      - {args: {m: [[8, 6, 1], [4, 2, 9], [3, 7, 5]]}, returns: false}
      - {args: {m: [[4, 9, 2], [3, 5, 7], [8, 1, 6]]}, returns: true}

  - name: grids in which most lines agree
    hidden: true
    calls:
      # All lines agree but for one row and one column.
      - {args: {m: [[1, 2, 6], [5, 9, 4], [3, 7, 8]]}, returns: false}
      - {args: {m: [[3, 1, 5], [8, 6, 4], [7, 2, 9]]}, returns: false}
      - {args: {m: [[3, 4, 2], [8, 9, 1], [7, 5, 6]]}, returns: false}
      - {args: {m: [[3, 7, 8], [2, 6, 1], [4, 5, 9]]}, returns: false}
      - {args: {m: [[1, 8, 3], [9, 7, 5], [2, 6, 4]]}, returns: false}
      - {args: {m: [[1, 5, 6], [9, 4, 8], [2, 3, 7]]}, returns: false}
      - {args: {m: [[3, 7, 8], [5, 9, 4], [1, 2, 6]]}, returns: false}
      - {args: {m: [[1, 8, 3], [6, 4, 2], [5, 9, 7]]}, returns: false}
      - {args: {m: [[2, 3, 7], [6, 1, 5], [4, 8, 9]]}, returns: false}
      # A magic square with two cells swapped, and still 5 in the centre.
      - {args: {m: [[1, 3, 4], [8, 5, 9], [6, 7, 2]]}, returns: false}
      - {args: {m: [[1, 6, 8], [7, 5, 3], [2, 9, 4]]}, returns: false}
      - {args: {m: [[2, 1, 6], [9, 5, 7], [4, 3, 8]]}, returns: false}
      - {args: {m: [[2, 4, 9], [7, 5, 3], [6, 1, 8]]}, returns: false}
      - {args: {m: [[2, 7, 1], [9, 5, 6], [4, 3, 8]]}, returns: false}
      - {args: {m: [[2, 7, 4], [9, 5, 3], [6, 1, 8]]}, returns: false}
      - {args: {m: [[2, 7, 6], [3, 5, 1], [4, 9, 8]]}, returns: false}
      - {args: {m: [[2, 7, 6], [4, 5, 1], [9, 3, 8]]}, returns: false}
      - {args: {m: [[2, 7, 6], [9, 5, 1], [3, 4, 8]]}, returns: false}
      - {args: {m: [[2, 7, 6], [9, 5, 1], [4, 8, 3]]}, returns: false}
      - {args: {m: [[2, 7, 6], [9, 5, 3], [4, 1, 8]]}, returns: false}
      - {args: {m: [[2, 7, 6], [9, 5, 8], [4, 3, 1]]}, returns: false}
      # Even corners, and opposite cells that add up to 10.
      - {args: {m: [[2, 1, 4], [3, 5, 7], [6, 9, 8]]}, returns: false}
      - {args: {m: [[6, 7, 2], [1, 5, 9], [8, 3, 4]]}, returns: true}

  - name: no number may repeat
    hint: Equal sums are not enough. Each number from 1 to 9 must appear exactly once.
    calls:
      - {args: {m: [[5, 5, 5], [5, 5, 5], [5, 5, 5]]}, returns: false}
      - {args: {m: [[4, 6, 5], [6, 5, 4], [5, 4, 6]]}, returns: false}
      - {args: {m: [[6, 4, 5], [4, 5, 6], [5, 6, 4]]}, returns: false}
      - {args: {m: [[4, 7, 4], [5, 5, 5], [6, 3, 6]]}, returns: false}
      - {args: {m: [[4, 5, 6], [7, 5, 3], [4, 5, 6]]}, returns: false}
      - {args: {m: [[7, 2, 6], [4, 5, 6], [4, 8, 3]]}, returns: false}
      - {args: {m: [[3, 6, 6], [8, 5, 2], [4, 4, 7]]}, returns: false}
      - {args: {m: [[8, 1, 6], [3, 5, 7], [4, 9, 2]]}, returns: true}

  - name: cells outside 1 to 9
    hidden: true
    calls:
      # Distinct cells and equal sums, of 15, 18, 12, 30 and -15.
      - {args: {m: [[3, 10, 2], [4, 5, 6], [8, 0, 7]]}, returns: false}
      - {args: {m: [[5, 10, 3], [4, 6, 8], [9, 2, 7]]}, returns: false}
      - {args: {m: [[3, 8, 1], [2, 4, 6], [7, 0, 5]]}, returns: false}
      - {args: {m: [[12, 2, 16], [14, 10, 6], [4, 18, 8]]}, returns: false}
      - {args: {m: [[-6, -1, -8], [-7, -5, -3], [-2, -9, -4]]}, returns: false}
      - {args: {m: [[0, 0, 0], [0, 0, 0], [0, 0, 0]]}, returns: false}
      # Only the middle row is out of range.
      - {args: {m: [[7, 6, 2], [0, 5, 10], [8, 4, 3]]}, returns: false}
      - {args: {m: [[3, 2, 7], [8, 4, 0], [1, 6, 5]]}, returns: false}
      - {args: {m: [[7, 2, 3], [0, 4, 8], [5, 6, 1]]}, returns: false}
      - {args: {m: [[8, 3, 4], [1, 5, 9], [6, 7, 2]]}, returns: true}

  - name: very large and very negative cells
    hidden: true
    calls:
      # These catch a cell used as an index. No sum overflows, so adding up first is fine.
      - {args: {m: [[1000000000, 1, 8], [7, 5, 3], [2, 9, 4]]}, returns: false}
      - {args: {m: [[-1000000000, 1, 8], [7, 5, 3], [2, 9, 4]]}, returns: false}
      # Every line adds up to 15, and each cell cut down to a byte is from 1 to 9.
      - args: {m: [[16777222, -16777215, 8], [-16777209, 5, 16777219], [2, 16777225, -16777212]]}
        returns: false
      - {args: {m: [[-250, 257, 8], [263, 5, -253], [2, -247, 260]]}, returns: false}
      - {args: {m: [[6, 1, 8], [7, 5, 3], [2, 9, 4]]}, returns: true}

  # Hidden, which keeps its 362,880 inputs out of the students' kit.
  - name: every arrangement of 1 to 9
    hidden: true
    sweep: {m: {permutations: [1, 2, 3, 4, 5, 6, 7, 8, 9]}}
