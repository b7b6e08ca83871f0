# stdin is a line an item: the menu's choice, then nine numbers.
# The patterns are the statement's table of wording. They must match in this order.
program: game
name: playing
points: 8
output: {compare: patterns, ignore_case: true}
keep: [board.svg]
cases:
  - name: instructions, then the menu
    stdin: [3]
    patterns:
      - {means: instructions that say magic or Lo Shu, match: 'magic|lo shu'}
      - {means: a menu with the word random, match: random}
      - {means: a way to quit or exit, match: 'quit|exit'}
    absent: [&refused {means: a message that refuses a line, match: 'invalid|sorry|try again'}]

  - name: a magic square wins
    stdin: [1, 4, 9, 2, 3, 5, 7, 8, 1, 6, 3]
    patterns:
      - {means: the row 4 9 2, match: '\b4[^0-9]+9[^0-9]+2[^0-9]*$'}
      - {means: the row 3 5 7, match: '\b3[^0-9]+5[^0-9]+7[^0-9]*$'}
      - {means: the row 8 1 6, match: '\b8[^0-9]+1[^0-9]+6[^0-9]*$'}
      - &win {means: the words "you win" or "you won", match: 'you (win|won)'}
      - &one_nil
        means: a score of 1 won and 0 lost
        match: 'wins?[^0-9a-z]*1[^0-9]+loss(es)?[^0-9a-z]*0\b|\b1 wins?[^0-9]+0 loss'
    absent: [*refused]

  - name: another grid loses
    stdin: [1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 3]
    patterns:
      - &loss {means: the words "you lose" or "you lost", match: 'you los[et]'}
      - &nil_one
        means: a score of 0 won and 1 lost
        match: 'wins?[^0-9a-z]*0[^0-9]+loss(es)?[^0-9a-z]*1\b|\b0 wins?[^0-9]+1 loss'
    absent: [*refused]

  - name: equal sums with repeated numbers lose
    stdin: [1, 4, 6, 5, 6, 5, 4, 5, 4, 6, 3]
    patterns: [*loss, *nil_one]

  - name: every line counts
    hidden: true
    runs: # wrong in the rows only, the columns only, and each diagonal only
      - {stdin: [1, 1, 3, 2, 6, 5, 4, 8, 7, 9, 3], patterns: [*nil_one]}
      - {stdin: [1, 1, 6, 8, 3, 5, 7, 2, 4, 9, 3], patterns: [*nil_one]}
      - {stdin: [1, 1, 6, 8, 9, 2, 4, 5, 7, 3, 3], patterns: [*nil_one]}
      - {stdin: [1, 2, 4, 9, 6, 8, 1, 7, 3, 5, 3], patterns: [*nil_one]}

  - name: the score adds up over three rounds
    stdin: [1, 4, 9, 2, 3, 5, 7, 8, 1, 6,
            1, 1, 2, 3, 4, 5, 6, 7, 8, 9,
            1, 2, 7, 6, 9, 5, 1, 4, 3, 8, 3]
    patterns:
      - *one_nil
      - *loss
      - means: a score of 1 won and 1 lost
        match: 'wins?[^0-9a-z]*1[^0-9]+loss(es)?[^0-9a-z]*1\b|\b1 wins?[^0-9]+1 loss'
      - *win
      - means: a score of 2 won and 1 lost
        match: 'wins?[^0-9a-z]*2[^0-9]+loss(es)?[^0-9a-z]*1\b|\b2 wins?[^0-9]+1 loss'

  # A random grid nearly always loses, but it may win, so either score will do.
  - name: a random round is shown and counted
    stdin: [1, 4, 9, 2, 3, 5, 7, 8, 1, 6, 2, 3]
    patterns:
      - *one_nil
      - &any_row {means: a row of three numbers, match: '\b[1-9][^0-9]+[1-9][^0-9]+[1-9][^0-9]*$'}
      - *any_row
      - *any_row
      - {means: whether the player won, match: 'you (win|won|lose|lost)'}
      - means: a score that counts this round too
        match: 'wins?[^0-9a-z]*(1[^0-9]+loss(es)?[^0-9a-z]*1|2[^0-9]+loss(es)?[^0-9a-z]*0)\b|\b(1 wins?[^0-9]+1|2 wins[^0-9]+0) loss'
    absent: [*refused]

  - name: nothing is played after quitting
    stdin: [1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 3, 1, 4, 9, 2, 3, 5, 7, 8, 1, 6]
    patterns: [*nil_one]
    absent:
      - means: a score of 1 won and 1 lost
        match: 'wins?[^0-9a-z]*1[^0-9]+loss(es)?[^0-9a-z]*1\b|\b1 wins?[^0-9]+1 loss'
