program: stats
name: statistics
points: 6
output: {compare: numbers, tolerance: 0.011} # a half may be rounded either way
output_files: [] # passed.txt has a group of its own
cases:
  - name: the example
    argv: marks.txt
    files: {marks.txt: "ant 71\nbee 38\ncat 55\n"}
    stdout: students 3, lowest 38, highest 71, mean 54.67, median 55.00
  - name: an even number of students
    hint: The median is then halfway between the two middle marks.
    argv: class.txt
    files: [class.txt]
  - name: one student
    argv: marks.txt
    files: {marks.txt: "ant 64\n"}
  - name: no line break at the end
    argv: marks.txt
    files: {marks.txt: "ant 64\nbee 20\ncat 90"}
  - name: an empty file
    argv: marks.txt
    files: {marks.txt: ""}
  - name: the longest name, and equal marks
    hidden: true
    argv: marks.txt
    files: {marks.txt: "abcdefghijklmnopqrstuvwxyzabcd 0\nbee 0\ncat 0\n"}
