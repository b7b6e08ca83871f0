/* Listing and reading a class without compiling, for an assignment of task.c and task.h. */
#ifndef CGRADE_TESTS_INTAKE_H
#define CGRADE_TESTS_INTAKE_H

#include "intake/read.h"
#include "support/support.h"

const struct wanted_files *wanted_task(void);

/* `inputs` are paths separated by spaces. Reports would go to class/out. */
int try_listing(const char *inputs, struct listing *listing, struct error *err);
struct listing list_inputs(const char *inputs);

/* Every id, in order, separated by spaces. */
const char *ids_of(struct listing listing);

/* Each ends the test if there is no such student. */
const struct listed_submission *listed_student(struct listing listing, const char *id);
struct submission read_student(struct listing listing, const char *id);

/* The first file's text, or NULL. */
const char *code_of(struct submission submission);
const char *file_names(struct submission submission);

/* A line for each. */
const char *joined(string_list list);

#endif
