title: The Lo Shu game
sources: [game.c]
supplied: [turtle.h, turtle.c]
limits: {time: 250ms, memory: 64M}
rubric:
  - {name: drawing, points: 2, description: The picture shows the board and the score.}
  - {name: algorithm, points: 2, description: The steps are complete and match the program.}
  - {name: flow chart, points: 1, description: Every decision and loop is there.}
  - {name: comments, points: 1, description: They explain what the code cannot.}
