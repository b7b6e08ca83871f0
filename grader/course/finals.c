#include "course/finals.h"

#include "course/changes.h"
#include "course/points.h"
#include "report/publish.h"

const char *identity_label(struct arena *arena, const struct identity *identity)
{
    return identity->name ? arena_printf(arena, "%s (%s)", identity->id, identity->name)
                          : identity->id;
}

static const char *kept_text(struct arena *arena, const json_t *object, const char *key)
{
    const char *text = result_text(object, key);
    return text ? arena_strdup(arena, text) : NULL;
}

static int add_mark(struct arena *arena, const struct standing *standing, struct finals *finals,
                    struct error *err)
{
    SCOPED_ARENA(scratch);
    const char *path =
        path_join(&scratch, finals->folder, publish_staff_name(&scratch, standing->id));
    json_auto_t *result = json_load_file(path, 0, NULL);
    if (!text_equal(result_text(result, "status"), standing->status) ||
        points_at(result, "score") != standing->score)
        return error_input(err,
                           "grades.csv and %s disagree; grade again. To change a mark by hand, put "
                           "an override in a marker's file",
                           path);
    struct final_mark mark = {
        .identity = {.id = standing->id, .name = kept_text(arena, result, "name")},
        .status = standing->status,
        .score = standing->score,
        .site = kept_text(arena, result, "site"),
        .site_entry = kept_text(arena, result, "site_entry"),
    };
    for (size_t i = 0; i < result_count(result, "keys"); i++) {
        const char *key = json_string_value(result_item(result, "keys", i));
        identity_add_key(arena, &mark.identity, NULL, arena_strdup(arena, key ? key : ""));
    }
    LIST_PUSH(arena, &finals->marks, mark);
    if (!finals->title) {
        finals->title = kept_text(arena, json_object_get(result, "assignment"), "title");
        finals->max_score = points_at(result, "max_score");
    }
    return 0;
}

int finals_read(struct arena *arena, const char *folder, struct finals *finals, struct error *err)
{
    *finals = (struct finals){.folder = folder};
    const char *path = path_join(arena, folder, "grades.csv");
    standing_list standings = {0};
    if (path_is_file(path_join(arena, folder, "shard.json")))
        return error_input(err, "%s holds one shard; join them first with `cgrade merge`", folder);
    if (!path_is_file(path))
        return error_input(err, "%s has no grades.csv; name the graded folder with --reports",
                           folder);
    if (standings_read(arena, path, &standings, err) < 0)
        return -1;
    for (size_t i = 0; i < standings.count; i++)
        if (add_mark(arena, &standings.items[i], finals, err) < 0)
            return -1;
    return finals->title ? 0 : error_input(err, "%s lists nobody", path);
}
