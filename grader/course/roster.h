/* Who is on the course: a list that the instructor wrote, or a course site's gradebook. */
#ifndef CGRADE_COURSE_ROSTER_H
#define CGRADE_COURSE_ROSTER_H

#include "course/identity.h"
#include "course/sheet.h"

/* Headings of columns that tell students apart, the best for an id first. */
#define KEY_HEADINGS                                                                               \
    "student|student id|id|identifier|username|user|user id|login|login id|sis login id|netid|"    \
    "student number|student no|id number|orgdefinedid|sis user id|sid|folder|github|"              \
    "github username|email|email address|canvas id|moodle id|brightspace id|identificador|"        \
    "identifiant"
#define NAME_HEADINGS "name|full name|student name"
#define FIRST_NAME_HEADINGS "first name|given name|forename|first"
#define LAST_NAME_HEADINGS "last name|family name|surname|last"

/* An assignment's heading in Canvas, such as "Lab 1 (5501)", for fnmatch(). */
#define CANVAS_COLUMN "* (+([0-9]))"

struct roster_entry {
    struct identity identity;
    const struct sheet_row *row;
};

struct roster {
    const char *path;
    LIST(struct roster_entry) people;
    struct directory directory;
};

bool sheet_is_from_canvas(const struct sheet *sheet);

/* The sheet must have been read with KEY_HEADINGS, and must outlast the roster. */
int roster_from_sheet(struct arena *arena, const struct sheet *sheet, struct roster *roster,
                      struct error *err);

/* Whose work a submission or a result is. */
struct roster_match {
    index_list people; /* several only for a team */
    bool by_team, by_name;
    bool ambiguous; /* it fits several people who are no team, and so is given to none */
};

/* Fills in a match for each of `count` identities. Where `joint[i]`, the keys may be those of
 * several people. A name counts only where no id does, and only if it is unique on both sides. */
struct roster_match *roster_match_all(struct arena *arena, const struct roster *roster,
                                      const struct identity *identities, const bool *joint,
                                      size_t count);

#endif
