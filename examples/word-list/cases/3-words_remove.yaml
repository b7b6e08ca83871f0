function: words_remove
points: 2
cases:
  - name: the first word
    args:
      list: &three [{text: ant, count: 1}, {text: bee, count: 5}, {text: cat, count: 1}]
      text: ant
  - {name: a word in the middle, args: {list: *three, text: bee}}
  - {name: the last word, args: {list: *three, text: cat}}
  - name: absent words, and the only word
    calls:
      - args: {list: [], text: ant}
      - args: {list: *three, text: be}
      - args: {list: *three, text: dog}
      - {args: {list: [{text: ant, count: 1}], text: ant}, returns: []}
