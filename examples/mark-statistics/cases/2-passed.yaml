program: stats
name: passed.txt
points: 2
output: {compare: lines, order: any}
ignore: [stdout]
cases:
  - name: 40 passes and 39 does not
    argv: class.txt
    files: [class.txt]
    output_files: [passed.txt]
  - name: nobody passes
    argv: marks.txt
    files: {marks.txt: "ant 12\n"}
    output_files: {passed.txt: ""}
