# Of the 33 sums that decompose, 8 do so in one way, 24 in two, and one in eight. A case about sums
# with no pair ends with a sum that has one, so that an empty answer does not pass it. Those are
# chosen so that missing the doubles, or one order of each pair, keeps half.
function: decompose
points: 6
builds_on: [flip, rotate, generate]
result: {length: count, order: any, free: true}
cases:
  - name: two different squares come in both orders
    hint: Pairs are ordered, so a + b and b + a are two answers.
    calls:
      - args: {m: [[6, 16, 8], [12, 10, 8], [12, 4, 14]]}
        returns:
          - {first: [[2, 7, 6], [9, 5, 1], [4, 3, 8]], second: [[4, 9, 2], [3, 5, 7], [8, 1, 6]]}
          - {first: [[4, 9, 2], [3, 5, 7], [8, 1, 6]], second: [[2, 7, 6], [9, 5, 1], [4, 3, 8]]}

  - name: a square may be added to itself
    hint: Both squares of a pair may be the same one, and that pair is listed once.
    calls:
      - args: {m: [[12, 2, 16], [14, 10, 6], [4, 18, 8]]}
        returns:
          - {first: [[6, 1, 8], [7, 5, 3], [2, 9, 4]], second: [[6, 1, 8], [7, 5, 3], [2, 9, 4]]}

  - name: the grid of tens has eight pairs
    hint: Every magic square has a partner that brings each cell to 10.
    calls:
      - args: {m: [[10, 10, 10], [10, 10, 10], [10, 10, 10]]}

  - name: most grids have no pair
    hint: Store the number of pairs in *count on every path, also when it is 0.
    calls:
      - args: {m: [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}
        returns: []
      - args: {m: [[0, 0, 0], [0, 0, 0], [0, 0, 0]]}
        returns: []
      - args: {m: [[6, 1, 8], [7, 5, 3], [2, 9, 4]]}
        returns: []
      - args: {m: [[6, 12, 12], [16, 10, 4], [8, 8, 14]]}

  - name: every sum with two pairs
    hidden: true
    calls:
      - args: {m: [[4, 16, 10], [16, 10, 4], [10, 4, 16]]}
      - args: {m: [[6, 10, 14], [18, 10, 2], [6, 10, 14]]}
      - args: {m: [[6, 16, 8], [12, 10, 8], [12, 4, 14]]}
      - args: {m: [[8, 8, 14], [16, 10, 4], [6, 12, 12]]}
      - args: {m: [[8, 14, 8], [10, 10, 10], [12, 6, 12]]}
      - args: {m: [[10, 8, 12], [12, 10, 8], [8, 12, 10]]}
      - args: {m: [[6, 12, 12], [16, 10, 4], [8, 8, 14]]}
      - args: {m: [[6, 18, 6], [10, 10, 10], [14, 2, 14]]}
      - args: {m: [[8, 10, 12], [14, 10, 6], [8, 10, 12]]}
      - args: {m: [[8, 16, 6], [8, 10, 12], [14, 4, 12]]}
      - args: {m: [[10, 12, 8], [8, 10, 12], [12, 8, 10]]}
      - args: {m: [[8, 12, 10], [12, 10, 8], [10, 8, 12]]}
      - args: {m: [[10, 4, 16], [16, 10, 4], [4, 16, 10]]}
      - args: {m: [[12, 4, 14], [12, 10, 8], [6, 16, 8]]}
      - args: {m: [[12, 6, 12], [10, 10, 10], [8, 14, 8]]}
      - args: {m: [[10, 16, 4], [4, 10, 16], [16, 4, 10]]}
      - args: {m: [[12, 10, 8], [6, 10, 14], [12, 10, 8]]}
      - args: {m: [[12, 12, 6], [4, 10, 16], [14, 8, 8]]}
      - args: {m: [[12, 8, 10], [8, 10, 12], [10, 12, 8]]}
      - args: {m: [[14, 2, 14], [10, 10, 10], [6, 18, 6]]}
      - args: {m: [[14, 4, 12], [8, 10, 12], [8, 16, 6]]}
      - args: {m: [[14, 8, 8], [4, 10, 16], [12, 12, 6]]}
      - args: {m: [[14, 10, 6], [2, 10, 18], [14, 10, 6]]}
      - args: {m: [[16, 4, 10], [4, 10, 16], [10, 16, 4]]}

  - name: every sum with one pair
    hidden: true
    calls:
      - args: {m: [[4, 14, 12], [18, 10, 2], [8, 6, 16]]}
      - args: {m: [[4, 18, 8], [14, 10, 6], [12, 2, 16]]}
      - args: {m: [[8, 6, 16], [18, 10, 2], [4, 14, 12]]}
      - args: {m: [[8, 18, 4], [6, 10, 14], [16, 2, 12]]}
      - args: {m: [[12, 2, 16], [14, 10, 6], [4, 18, 8]]}
      - args: {m: [[12, 14, 4], [2, 10, 18], [16, 6, 8]]}
      - args: {m: [[16, 2, 12], [6, 10, 14], [8, 18, 4]]}
      - args: {m: [[16, 6, 8], [2, 10, 18], [12, 14, 4]]}

  - name: sums that nearly decompose
    hidden: true
    weight: 2
    calls:
      # The last grid of this case, with each cell in turn off by one.
      - args: {m: [[15, 2, 12], [6, 10, 14], [8, 18, 4]]}
      - args: {m: [[16, 3, 12], [6, 10, 14], [8, 18, 4]]}
      - args: {m: [[16, 2, 11], [6, 10, 14], [8, 18, 4]]}
      - args: {m: [[16, 2, 12], [7, 10, 14], [8, 18, 4]]}
      - args: {m: [[16, 2, 12], [6, 9, 14], [8, 18, 4]]}
      - args: {m: [[16, 2, 12], [6, 10, 15], [8, 18, 4]]}
      - args: {m: [[16, 2, 12], [6, 10, 14], [7, 18, 4]]}
      - args: {m: [[16, 2, 12], [6, 10, 14], [8, 19, 4]]}
      - args: {m: [[16, 2, 12], [6, 10, 14], [8, 18, 3]]}
      # Two errors that cancel out.
      - args: {m: [[16, 2, 12], [6, 10, 14], [8, 19, 3]]}
      # A magic square plus a grid with repeats, with a wrong diagonal, and with cells out of range.
      - args: {m: [[11, 6, 13], [12, 10, 8], [7, 14, 9]]}
      - args: {m: [[10, 7, 13], [13, 10, 7], [7, 13, 10]]}
      - args: {m: [[8, 5, 17], [13, 13, 4], [9, 12, 9]]}
      - args: {m: [[7, 7, 16], [16, 7, 7], [7, 16, 7]]}
      - args: {m: [[9, 11, 10], [11, 10, 9], [10, 9, 11]]}
      - args: {m: [[16, 2, 12], [6, 10, 14], [8, 18, 4]]}

  - name: negative and large cells
    hidden: true
    calls:
      - args: {m: [[-16, -6, -8], [-2, -10, -18], [-12, -14, -4]]}
      - args: {m: [[65552, 6, 8], [2, 10, 18], [12, 14, 4]]}
      - args: {m: [[16, 1000000000, 8], [2, 10, 18], [12, 14, 4]]}
      - args: {m: [[16, -1000000000, 8], [2, 10, 18], [12, 14, 4]]}
      - args: {m: [[16, 6, 8], [2, 10, 18], [12, 14, 4]]}

  # Few calls, because searching all 9! grids for the magic ones in each call is a right answer.
  # The seed is one that draws the grid of tens, the only one here that has a pair.
  - name: random grids of tens and elevens
    sweep: {m: {random: {min: 10, max: 11}}}
    count: 30
    seed: 74
