function: words_join
points: 2
result: {free: true}
cases:
  - name: three words
    args: {list: &three [{text: ant}, {text: bee}, {text: cat}], between: ", "}
    returns: ant, bee, cat
  - {name: one word, args: {list: [{text: ant}], between: ", "}}
  - {name: no words, args: {list: [], between: ", "}, returns: ""}
  - {name: nothing between, hidden: true, args: {list: *three, between: ""}}
