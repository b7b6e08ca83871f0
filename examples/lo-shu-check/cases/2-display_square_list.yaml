function: display_square_list
points: 2
params: {grid: {length: 3, direction: inout}}
output: lines
cases:
  - name: the example
    args: {grid: [[4, 9, 2], [3, 5, 7], [8, 1, 6]]}
    stdout: |
      4 9 2
      3 5 7
      8 1 6
  - name: long and negative numbers
    args: {grid: [[10, -2, 300], [0, 0, 0], [-45, 6, 7]]}
