name: stack
sources: [stack.c]
points: 5
functions:
  stack_pop: {params: {value: {direction: out}}}
cases:
  - name: last in, first out
    steps:
      - &new {call: stack_new, as: s}
      - &push_1 {call: stack_push, args: {stack: s, value: 1}}
      - &push_2 {call: stack_push, args: {stack: s, value: 2}}
      - {call: stack_pop, args: {stack: s}, outputs: {value: 2}}
      - &pop {call: stack_pop, args: {stack: s}}
      - &free {call: stack_free, args: {stack: s}}

  - name: an empty stack has nothing to pop
    steps: [*new, *push_1, *pop, {<<: *pop, returns: false}, *push_2, *pop, *free]

  - name: a stack is freed with values in it
    steps: [*new, *push_1, *push_2, *push_1, *pop, *free]

  - name: two stacks do not share values
    hint: Keep the values in the struct, and not in a global variable.
    steps:
      - *new
      - {call: stack_new, as: t}
      - *push_1
      - {call: stack_push, args: {stack: t, value: 9}}
      - *pop
      - {call: stack_pop, args: {stack: t}}
      - {call: stack_free, args: {stack: t}}
      - *free

  - name: a stack has no fixed limit
    steps: [*new, *push_2, {<<: *push_1, repeat: 2000}, {<<: *pop, repeat: 2002}, *free]
