function: tree_insert
sources: [tree.c]
points: 3
cases:
  - name: a first key, and one that is there already
    calls:
      - {args: {root: null, key: 5}, returns: {key: 5}}
      - args: {root: &small {key: 5, left: {key: 2}, right: {key: 8}}, key: 8}
  - name: a new leaf on each side
    args: {root: *small}
    sweep: {key: {choices: [1, 3, 7, 9]}}
  - name: random search trees
    hidden: true
    sweep:
      root: {random: {min: 0, max: 20, sorted: true, distinct: true}}
      key: {range: [0, 20]}
    count: 3
