mistakes:
  - hint: The cell itself is counted among its neighbours.
    find: "&& (i != r || j != c)"
    replace: ""
  - hint: Cells change while their neighbours are still being counted. Work on a copy of the board.
    find: next[r][c] =
    replace: next[r][c] = board[r][c] =
