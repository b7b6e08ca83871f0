/* Telling who is who, when a download, a roster and a gradebook each have ids of their own. */
#ifndef CGRADE_COURSE_IDENTITY_H
#define CGRADE_COURSE_IDENTITY_H

#include "base/text.h"

/* A key is an id, a username or an address. A site's own number for someone is written
 * "canvas:4021", "moodle:7315" or "brightspace:5120", since it may be another's number elsewhere.
 */
struct identity {
    const char *id;
    const char *name; /* or NULL */
    const char *team; /* or NULL */
    string_list keys;
};

/* Adds a key, unless it is empty or there already. `site` may be NULL. */
void identity_add_key(struct arena *arena, struct identity *identity, const char *site,
                      const char *key);

typedef LIST(size_t) index_list;

/* Finds people by their place in the order in which they were added. Zeroed is empty. */
struct directory {
    LIST(const struct identity *) people;
    LIST(struct directory_entry) entries;
};

/* `identity` must stay where it is. Sort once, before the first search. */
void directory_add(struct arena *arena, struct directory *directory,
                   const struct identity *identity);
void directory_sort(struct directory *directory);

/* Those who share a key with `wanted`: all of them, or only those who fit best. */
enum key_search { KEYS_BEST, KEYS_ALL };
index_list directory_by_keys(struct arena *arena, const struct directory *directory,
                             const struct identity *wanted, enum key_search search);

/* Those with the name of `wanted`, in either order, whom no site's number tells apart from it. */
index_list directory_by_name(struct arena *arena, const struct directory *directory,
                             const struct identity *wanted);

index_list directory_by_team(struct arena *arena, const struct directory *directory,
                             const char *team);

#endif
