function: tree_height
sources: [tree.c]
points: 2
cases:
  - name: no node, and one
    calls:
      - {args: {root: null}, returns: 0}
      - {args: {root: {key: 1}}, returns: 1}
  - name: random trees
    sweep: {root: random}
