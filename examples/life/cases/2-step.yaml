function: step
points: 6
builds_on: [neighbours]
params: {board: {length: [rows, cols], capacity: 20, direction: inout}}
cases:
  - name: a blinker turns
    args: {board: [".#.", ".#.", ".#."]}
    outputs: {board: ["...", "###", "..."]}
  - name: a lonely cell dies
    args: {board: ["...", ".#.", "..."]}
  - name: three cells grow into a block
    args: {board: ["....", ".##.", ".#..", "...."]}
  - name: a glider moves
    args: {board: [".#...", "..#..", "###..", "....."]}
  - name: random small boards
    sweep: {board: {random: {alphabet: "#.."}}, rows: {range: [1, 4]}, cols: {range: [1, 4]}}
    count: 5
  - name: the largest board
    hidden: true
    args: {rows: 20, cols: 20}
    sweep: {board: {random: {alphabet: "#.."}}}
    count: 2
