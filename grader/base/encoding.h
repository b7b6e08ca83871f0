/* Text as editors and spreadsheets save it, turned into UTF-8 with LF line ends. */
#ifndef CGRADE_BASE_ENCODING_H
#define CGRADE_BASE_ENCODING_H

#include "base/buffer.h"
#include "base/error.h"

struct decoded {
    /* What the bytes are if they are not text, such as "a PDF document"; otherwise NULL. When it
     * is set, the other fields are empty. */
    const char *not_text;

    struct bytes text; /* valid UTF-8 without a byte-order mark, followed by a NUL */

    /* How it was saved. The encoding is named as iconv names it: "UTF-8", "UTF-16LE", "UTF-16BE",
     * "UTF-32LE", "UTF-32BE" or "Windows-1252". */
    const char *encoding;
    bool had_bom;
    const char *line_end; /* "\n", "\r\n" or "\r": the first that is not LF, if there is one */

    /* Completes "It was read as ...", as in "UTF-16LE with CRLF line ends". NULL for plain UTF-8.
     */
    const char *assumed;
};

/* Bytes that are not valid UTF-8 are taken for Windows-1252. Lines keep their numbers. Returns -1
 * only when the machine's iconv lacks an encoding. */
int encoding_decode(struct arena *arena, struct bytes raw, struct decoded *decoded,
                    struct error *err);

/* What `raw` is if it is not text: "a PDF document", "a compiled program" and so on. Or NULL. */
const char *encoding_not_text(struct bytes raw);

#endif
