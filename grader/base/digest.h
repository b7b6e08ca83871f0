/* SHA-256, for naming content. */
#ifndef CGRADE_BASE_DIGEST_H
#define CGRADE_BASE_DIGEST_H

#include <nettle/sha2.h>
#include <stdint.h>

#include "base/files.h"

struct digest {
    struct sha256_ctx state;
};

void digest_init(struct digest *digest);

/* Each field goes in with its length, so that no two lists of fields give the same stream. */
void digest_add(struct digest *digest, struct bytes field);
void digest_add_text(struct digest *digest, const char *text); /* NULL is allowed */
void digest_add_number(struct digest *digest, uint64_t number);
void digest_add_strings(struct digest *digest, const string_list *strings);
void digest_add_files(struct digest *digest, const file_list *files);

/* The hash so far, as 64 hexadecimal digits. More may be added afterwards. */
const char *digest_text(struct arena *arena, const struct digest *digest);

/* The hash of `content` alone, as sha256sum prints it. */
const char *digest_of(struct arena *arena, struct bytes content);

#endif
