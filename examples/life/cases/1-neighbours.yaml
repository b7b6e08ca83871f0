function: neighbours
points: 4
params: {board: {length: [rows, cols], capacity: 20}}
cases:
  - name: around a dead cell
    args: {board: ["#.#", "..#", ".#."], r: 1, c: 1}
    returns: 4
  - name: a cell is not its own neighbour
    args: {board: ["###", "###", "###"], r: 1, c: 1}
  - name: corners and edges
    hint: Check a neighbour's row and column before you look at it.
    args: {board: ["##.#", "#.##", "####"]}
    sweep: {r: {range: [0, 2]}, c: {range: [0, 3]}}
  - name: what lies outside the board does not count
    args: {board: ["###", "#.#", "###"], rows: 2, cols: 2, r: 1, c: 1}
    returns: 3
  - name: random boards
    hidden: true
    args: {rows: 5, cols: 4}
    sweep: {board: {random: {alphabet: "#."}}, r: {range: [0, 4]}, c: {range: [0, 3]}}
    count: 5
