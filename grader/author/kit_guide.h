/* The files that tell a student how to use the kit. */
#ifndef CGRADE_AUTHOR_KIT_GUIDE_H
#define CGRADE_AUTHOR_KIT_GUIDE_H

#include "author/portable.h"

const char *kit_makefile(struct arena *arena, const struct assignment *assignment,
                         const struct portable *portable);

/* `statement` is the name of the file that sets the task, or NULL. */
const char *kit_readme(struct arena *arena, const struct assignment *assignment,
                       const struct portable *portable, const char *statement);

#endif
