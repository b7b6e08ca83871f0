program: stats
name: errors
points: 2
exit_code: nonzero
cases:
  - {name: no file is named}
  - {name: the file does not exist, argv: nowhere.txt, hint: fopen then returns NULL.}
