#include "support/sanitizer.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/files.h"

#define LOG_NAME "sanitizer.log"

void sanitizer_log_to(struct arena *arena, const char *folder)
{
    const char *option = arena_printf(arena, "log_path='%s/" LOG_NAME "'", folder);
    setenv("ASAN_OPTIONS", option, 1);
    setenv("UBSAN_OPTIONS", arena_printf(arena, "%s:print_stacktrace=1", option), 1);
}

const char *sanitizer_findings(struct arena *arena, const char *folder)
{
    struct error err;
    string_list names = {0};
    if (folder_list(arena, folder, &names, &err) < 0)
        return arena_strdup(arena, err.message);
    struct buffer findings = {.arena = arena};
    for (size_t i = 0; i < names.count; i++) {
        struct bytes log;
        if (!text_starts_with(names.items[i], LOG_NAME))
            continue;
        if (file_read(arena, path_join(arena, folder, names.items[i]), SIZE_MAX, 0, &log, &err) < 0)
            return arena_strdup(arena, err.message);
        buffer_add(&findings, log.data, log.size);
    }
    return buffer_text(&findings);
}
