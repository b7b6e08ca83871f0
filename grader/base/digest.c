#include "base/digest.h"

void digest_init(struct digest *digest)
{
    sha256_init(&digest->state);
}

static void add_raw(struct digest *digest, struct bytes content)
{
    if (content.size)
        sha256_update(&digest->state, content.size, (const uint8_t *)content.data);
}

void digest_add_number(struct digest *digest, uint64_t number)
{
    add_raw(digest, (struct bytes){(const char *)&number, sizeof number});
}

void digest_add(struct digest *digest, struct bytes field)
{
    digest_add_number(digest, field.size);
    add_raw(digest, field);
}

void digest_add_text(struct digest *digest, const char *text)
{
    if (text)
        digest_add(digest, bytes_of(text));
    else
        digest_add_number(digest, UINT64_MAX);
}

void digest_add_strings(struct digest *digest, const string_list *strings)
{
    digest_add_number(digest, strings->count);
    for (size_t i = 0; i < strings->count; i++)
        digest_add_text(digest, strings->items[i]);
}

void digest_add_files(struct digest *digest, const file_list *files)
{
    digest_add_number(digest, files->count);
    for (size_t i = 0; i < files->count; i++) {
        digest_add_text(digest, files->items[i].name);
        digest_add(digest, files->items[i].content);
    }
}

const char *digest_text(struct arena *arena, const struct digest *digest)
{
    struct sha256_ctx state = digest->state;
    uint8_t hash[SHA256_DIGEST_SIZE];
    sha256_digest(&state, sizeof hash, hash);
    char *text = arena_alloc(arena, 2 * sizeof hash + 1);
    for (size_t i = 0; i < sizeof hash; i++) {
        text[2 * i] = "0123456789abcdef"[hash[i] >> 4];
        text[2 * i + 1] = "0123456789abcdef"[hash[i] & 15];
    }
    return text;
}

const char *digest_of(struct arena *arena, struct bytes content)
{
    struct digest digest;
    digest_init(&digest);
    add_raw(&digest, content);
    return digest_text(arena, &digest);
}
