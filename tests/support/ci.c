#include "support/ci.h"

#include <sys/stat.h>

#include "support/support.h"

void write_doubling(const char *settings)
{
    write_assignment(.header = "int twice(int n);\n", .reference = RIGHT_DOUBLING,
                     .settings = settings,
                     .groups = {"function: twice\npoints: 4\ncases:\n"
                                "  - {name: two, args: {n: 2}}\n"
                                "  - {name: three, args: {n: 3}}\n"
                                "  - {name: large, hidden: true, hint: no peeking, "
                                "args: {n: 31337}}\n"});
}

void write_script(const char *path, const char *body)
{
    cr_assert_eq(chmod(write_file(path, test_printf("#!/bin/sh\nset -eu\n%s\n", body)), 0755), 0);
}
