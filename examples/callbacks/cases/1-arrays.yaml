# YAML cannot write a function pointer, so these cases are a Criterion file. Each of its tests is a
# case; only those that need more than the defaults are listed.
suite: arrays_tests.c
name: arrays
points: 10
cases:
  - {name: keep_if/keeps_the_order, weight: 2}
  - {name: fold/works_from_the_left, weight: 2}
  - {name: sort_by/follows_compare, weight: 2}
  - name: sort_by/keeps_equal_values_in_order
    weight: 2
    hint: Never move a value past one that compare finds equal to it.
