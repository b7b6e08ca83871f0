/* What the tests of CI and of installing share. */
#ifndef CGRADE_TESTS_CI_H
#define CGRADE_TESTS_CI_H

/* An assignment of 4 points in assignment/: `twice`, with the cases two, three and the hidden
 * large, whose input is 31337. `settings` is more lines for assignment.yaml, or NULL. */
void write_doubling(const char *settings);

#define RIGHT_DOUBLING "int twice(int n) { return 2 * n; }\n"
#define DOUBLING_OF_TWO_ONLY "int twice(int n) { return n * n; }\n" /* earns 1.33 */

/* Writes an executable shell script. */
void write_script(const char *path, const char *body);

#endif
