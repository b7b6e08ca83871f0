function: words_add
points: 3
cases:
  - name: to the empty list
    args: {list: [], text: ant}
    returns: [{text: ant, count: 1}]
  - name: at the front
    args: {list: &two [{text: bee, count: 2}, {text: dog, count: 1}], text: ant}
  - {name: in the middle, args: {list: *two, text: cat}}
  - {name: at the end, args: {list: *two, text: eel}}
  - name: a word that is there already
    hint: Compare strings with strcmp. == compares their addresses.
    calls:
      - args: {list: *two, text: bee}
      - args: {list: *two, text: dog}
  - name: words that begin alike
    hidden: true
    args: {list: *two}
    sweep: {text: {choices: [b, be, beef, do, dogs]}}
