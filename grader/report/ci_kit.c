#include "report/ci_kit.h"

#include "base/embed.h"

EMBED(github_workflow, "grader/report/ci_files/github.yml")
EMBED(gitlab_job, "grader/report/ci_files/gitlab.yml")
EMBED(install_script, "grader/report/ci_files/install-cgrade.sh")

static void add_shell_word(struct buffer *out, const char *word)
{
    buffer_add_text(out, " '");
    for (; *word; word++)
        if (*word == '\'')
            buffer_add_text(out, "'\\''");
        else
            buffer_add(out, word, 1);
    buffer_add_text(out, "'");
}

/* The names go into a script rather than the YAML, where each service would expand them its way. */
static struct bytes check_script(struct arena *arena, const string_list *sources)
{
    struct buffer out = {.arena = arena};
    buffer_add_text(&out, "#!/bin/sh\n"
                          "# Checks this repository. Any arguments are flags for `cgrade check`.\n"
                          "exec cgrade check --assignment . \"$@\" --");
    for (size_t i = 0; i < sources->count; i++)
        add_shell_word(&out, sources->items[i]);
    buffer_add_text(&out, "\n");
    return buffer_bytes(&out);
}

void ci_kit_files(struct arena *arena, const string_list *sources, file_list *files)
{
    LIST_PUSH(arena, files, (struct file){".github/workflows/cgrade.yml", github_workflow()});
    LIST_PUSH(arena, files, (struct file){".gitlab-ci.yml", gitlab_job()});
    LIST_PUSH(arena, files, (struct file){".ci/install-cgrade.sh", install_script()});
    LIST_PUSH(arena, files, (struct file){".ci/check.sh", check_script(arena, sources)});
}
