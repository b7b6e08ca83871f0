function: words_free
points: 1
params: {list: {consumed: true}}
cases:
  - name: no words, and three
    calls:
      - args: {list: []}
      - args: {list: [{text: ant}, {text: bee}, {text: cat}]}
