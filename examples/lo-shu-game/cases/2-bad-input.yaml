# Each dialogue makes a magic square around its bad lines, so a win shows that none was taken.
program: game
name: bad input
points: 6
output: {compare: patterns, ignore_case: true}
output_files: [] # the drawing is for a person to mark
cases:
  - name: numbers outside 1 to 9
    stdin: [1, 4, 0, 9, 2, 10, 3, 5, -7, 7, 8, 1, 6, 3]
    patterns:
      - &refused {means: a message that refuses a line, match: 'invalid|sorry|try again'}
      - *refused
      - *refused
      - &one_nil
        means: a score of 1 won and 0 lost
        match: 'wins?[^0-9a-z]*1[^0-9]+loss(es)?[^0-9a-z]*0\b|\b1 wins?[^0-9]+0 loss'

  - name: words in place of numbers
    hint: When scanf cannot read a number, it leaves the text where it is. Read whole lines.
    stdin: [1, 4, 9, two, 2, 3, 5, 7, "?", 8, 1, 6, 3]
    patterns: [*refused, *refused, *one_nil]

  - name: lines that are nearly numbers
    hint: The whole line must be the number.
    stdin: [1, 4.5, 4, 9, 2, 3, 5, 7up, 7, "", 8, 1, 6, 3]
    patterns: [*refused, *refused, *refused, *one_nil]

  - name: a choice that the menu does not offer
    stdin: [4, 0, 1, 4, 9, 2, 3, 5, 7, 8, 1, 6, 3]
    patterns: [*refused, *refused, *one_nil]

  - name: the input ends at the menu
    hint: Check what scanf, fgets or getchar returns, and stop at the end of input.
    stdin: [1, 4, 9, 2, 3, 5, 7, 8, 1, 6]
    patterns: [*one_nil]

  - name: the input ends in the middle of a grid
    hint: Stop at the end of input, and do not count the unfinished round.
    stdin: [1, 4, 9, 2, 3, 5, 7, 8, 1, 6, 1, 4, 9]
    patterns: [*one_nil]
    absent:
      - means: a score of 1 won and 1 lost
        match: 'wins?[^0-9a-z]*1[^0-9]+loss(es)?[^0-9a-z]*1\b|\b1 wins?[^0-9]+1 loss'
      - means: a score of 2 won and 0 lost
        match: 'wins?[^0-9a-z]*2[^0-9]+loss(es)?[^0-9a-z]*0\b|\b2 wins?[^0-9]+0 loss'
