program: lo_shu
name: main
points: 2
builds_on: [is_magic_square, display_square_list]
cases:
  - name: it shows the grid and the verdict
    stdout: |
      4 9 2
      3 5 7
      8 1 6
      This is a Lo Shu magic square.
