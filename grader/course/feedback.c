#include "course/feedback.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include "course/points.h"

enum { MOST_REPORT_BYTES = 256 << 20 };

static la_ssize_t add_to_buffer(struct archive *zip, void *out, const void *data, size_t size)
{
    (void)zip;
    buffer_add(out, data, size);
    return (la_ssize_t)size;
}

static int zip_failure(struct archive *zip, struct error *err)
{
    return error_grader(err, "cannot make the zip: %s", archive_error_string(zip));
}

/* Canvas goes by the ids in the name of a file, and Moodle by those in the name of a folder. */
static const char *entry_name(struct arena *arena, const struct final_mark *mark)
{
    const char *form = text_equal(mark->site, "canvas") ? ".feedback.txt" : "/feedback.txt";
    return arena_printf(arena, "%s%s", mark->site_entry, form);
}

static int add_report(struct archive *zip, const char *folder, const struct final_mark *mark,
                      struct error *err)
{
    SCOPED_ARENA(arena);
    struct bytes report;
    const char *path = arena_printf(&arena, "%s/students/%s/report.txt", folder, mark->identity.id);
    if (file_read(&arena, path, MOST_REPORT_BYTES, 0, &report, err) < 0)
        return error_input(err, "%s; grade again", err->message);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, entry_name(&arena, mark));
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)report.size);
    bool written = archive_write_header(zip, entry) == ARCHIVE_OK &&
                   archive_write_data(zip, report.data, report.size) == (la_ssize_t)report.size;
    archive_entry_free(entry);
    return written ? 0 : zip_failure(zip, err);
}

static const char *why_left_out(const struct final_mark *mark, const char *site)
{
    if (mark->score == NO_POINTS)
        return mark->status;
    return mark->site_entry && text_equal(mark->site, site)
               ? NULL
               : "has no entry of their own in the download";
}

static int add_reports(struct arena *arena, struct archive *zip, const struct finals *finals,
                       const char *site, struct exported *exported, struct error *err)
{
    size_t count = 0;
    for (size_t i = 0; i < finals->marks.count; i++) {
        const struct final_mark *mark = &finals->marks.items[i];
        const char *why = why_left_out(mark, site);
        if (why)
            LIST_PUSH(arena, &exported->omissions,
                      arena_printf(arena, "%s: %s", identity_label(arena, &mark->identity), why));
        else if (add_report(zip, finals->folder, mark, err) < 0)
            return -1;
        count += !why;
    }
    exported->summary =
        arena_printf(arena, "feedback for %s, with %zu of %zu reports",
                     text_equal(site, "canvas") ? "Canvas" : "Moodle", count, finals->marks.count);
    return archive_write_close(zip) == ARCHIVE_OK ? 0 : zip_failure(zip, err);
}

int feedback_pack(struct arena *arena, const struct finals *finals, struct exported *exported,
                  struct error *err)
{
    *exported = (struct exported){0};
    const char *site = NULL;
    for (size_t i = 0; !site && i < finals->marks.count; i++)
        if (finals->marks.items[i].site_entry)
            site = finals->marks.items[i].site;
    if (!site)
        return error_input(err,
                           "%s was not graded from a Moodle or Canvas download, whose names the "
                           "zip must repeat",
                           finals->folder);

    /* libarchive marks names as UTF-8 only in such a locale. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t own = uselocale(utf8);
    struct buffer out = {.arena = arena};
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_per_block(zip, 0);
    int status = archive_write_open(zip, &out, NULL, add_to_buffer, NULL) == ARCHIVE_OK
                     ? add_reports(arena, zip, finals, site, exported, err)
                     : zip_failure(zip, err);
    archive_write_free(zip);
    uselocale(own);
    if (utf8)
        freelocale(utf8);
    exported->content = buffer_bytes(&out);
    return status;
}
