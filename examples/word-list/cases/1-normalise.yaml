function: normalise
points: 2
result: {free: true}
cases:
  - {name: capitals, args: {text: HeLLo}, returns: hello}
  - {name: punctuation, args: {text: "Don't!"}, returns: dont}
  - name: no letters
    calls:
      - args: {text: ""}
      - args: {text: "1, 2, 3"}
  - name: random text
    hidden: true
    sweep: {text: {random: {alphabet: "azAZ@[`{ 0"}}}
