/* Building jansson values from C strings that may hold any bytes. */
#ifndef CGRADE_BASE_JSON_H
#define CGRADE_BASE_JSON_H

#include <jansson.h>

#include "base/text.h"

/* A string, escaped as text_visible() does. */
json_t *json_visible(struct bytes text);
json_t *json_strings(const string_list *strings);

/* Leaves the key out when `text` is NULL. */
void json_set_text(json_t *object, const char *key, const char *text);

/* Appends to the array at `key`, which it makes if need be, and takes over `item`. */
void json_push(json_t *object, const char *key, json_t *item);

/* The string at `key`, or NULL. */
const char *json_text(const json_t *object, const char *key);

#endif
