#include "base/json.h"

json_t *json_visible(struct bytes text)
{
    SCOPED_ARENA(arena);
    return json_string_nocheck(text_visible(&arena, text));
}

json_t *json_strings(const string_list *strings)
{
    json_t *array = json_array();
    for (size_t i = 0; i < strings->count; i++)
        json_array_append_new(array, json_visible(bytes_of(strings->items[i])));
    return array;
}

void json_set_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, json_visible(bytes_of(text)));
}

void json_push(json_t *object, const char *key, json_t *item)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    json_array_append_new(json_object_get(object, key), item);
}

const char *json_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}
