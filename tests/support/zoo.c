#include "support/zoo.h"

#include "support/support.h"

static void zoo_init(void)
{
    assert_status(run_cgrade("init", "zoo", project_path("tests/fixtures/author/reference/zoo.h"),
                             project_path("tests/fixtures/author/reference/zoo.c"),
                             "--no-memcheck"),
                  0);
}

const char *zoo_path(const char *name)
{
    return test_printf("%s/zoo/%s", shared_folder("zoo", zoo_init), name);
}
