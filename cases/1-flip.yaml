# The directions have cases of their own, so that getting one right earns half.
function: flip
points: 3
cases:
  - name: HORI swaps the top and bottom rows
    hint: HORI swaps the top and bottom rows, and leaves the middle one where it is.
    calls:
      - args: {m: &lo_shu [[6, 1, 8], [7, 5, 3], [2, 9, 4]], d: HORI}
        returns: [[2, 9, 4], [7, 5, 3], [6, 1, 8]]
      - args: {m: &other [[2, 7, 6], [9, 5, 1], [4, 3, 8]], d: HORI}

  - name: HORI on grids that are not magic
    hint: Move the cells themselves. The grid may hold any numbers.
    calls:
      - args: {m: &counting [[1, 2, 3], [4, 5, 6], [7, 8, 9]], d: HORI}
      - args: {m: &repeats [[1, 1, 2], [3, 5, 4], [5, 5, 6]], d: HORI}
      - args: {m: [[1, 2, 3], [4, 5, 6], [1, 2, 3]], d: HORI}

  - name: HORI with zero, negative and large cells
    hidden: true
    calls:
      - args:
          m: &extreme [[2147483647, -1, 0], [-70000, 256, 16777217], [-2147483648, 1000, -9]]
          d: HORI
      - args: {m: &sparse [[0, 0, -5], [7, 0, 0], [0, -2147483648, 300]], d: HORI}

  - name: HORI on random grids
    args: {d: HORI}
    sweep: {m: {random: {min: 0, max: 99}}}
    count: 20

  - name: VERT swaps the left and right columns
    hint: VERT swaps the left and right columns, and leaves the middle one where it is.
    calls:
      - args: {m: *lo_shu, d: VERT}
        returns: [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
      - args: {m: *other, d: VERT}

  - name: VERT on grids that are not magic
    hint: Move the cells themselves. The grid may hold any numbers.
    calls:
      - args: {m: *counting, d: VERT}
      - args: {m: *repeats, d: VERT}
      - args: {m: [[1, 2, 1], [3, 5, 3], [4, 6, 4]], d: VERT}

  - name: VERT with zero, negative and large cells
    hidden: true
    calls:
      - args: {m: *extreme, d: VERT}
      - args: {m: *sparse, d: VERT}

  - name: VERT on random grids
    args: {d: VERT}
    sweep: {m: {random: {min: 0, max: 99}}}
    count: 20
