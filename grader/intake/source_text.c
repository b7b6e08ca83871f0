#include <string.h>

#include "base/encoding.h"
#include "intake/gather.h"

static size_t length_up_to(struct bytes text, size_t from, const char *end)
{
    struct bytes rest = {text.data + from, text.size - from};
    bytes_cut(&rest, bytes_of(end));
    return text.size - rest.size;
}

/* The length of the comment or literal that `text` starts with, or 1. */
static size_t token_length(struct bytes text)
{
    char first = text.data[0];
    if (text_starts_with(text.data, "/*"))
        return length_up_to(text, 2, "*/");
    if (text_starts_with(text.data, "//"))
        return strcspn(text.data, "\r\n");
    if (first != '"' && first != '\'')
        return 1;
    size_t at = 1;
    while (at < text.size && text.data[at] != first && !strchr("\r\n", text.data[at]))
        at += text.data[at] == '\\' ? 2 : 1;
    return at < text.size ? at + 1 : text.size;
}

/* In Windows-1252 the constant '£' is one char. In UTF-8 it would be two, and equal to no char. */
static struct bytes escape_character_constants(struct arena *arena, struct bytes raw)
{
    struct buffer text = {.arena = arena};
    while (raw.size) {
        size_t length = token_length(raw);
        if (length == 3 && raw.data[0] == '\'' && raw.data[2] == '\'' && raw.data[1] & 0x80)
            buffer_printf(&text, "'\\x%02x'", (unsigned char)raw.data[1]);
        else
            buffer_add(&text, raw.data, length);
        raw = (struct bytes){raw.data + length, raw.size - length};
    }
    return buffer_bytes(&text);
}

int source_decode(struct arena *arena, struct bytes raw, struct handed *file, struct error *err)
{
    struct decoded decoded;
    if (encoding_decode(arena, raw, &decoded, err) < 0)
        return -1;
    file->not_text = decoded.not_text;
    file->assumed = decoded.assumed;
    if (!decoded.not_text && text_equal(decoded.encoding, "Windows-1252") &&
        encoding_decode(arena, escape_character_constants(arena, raw), &decoded, err) < 0)
        return -1;
    file->text = decoded.text;
    return 0;
}
