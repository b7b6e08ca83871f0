#include "run/finding.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct reader {
    struct finding *finding;
    struct buffer text;
    XML_Parser parser;
    size_t stack, frame;
};

static void on_start(void *context, const char *name, const char **attributes)
{
    (void)name;
    (void)attributes;
    buffer_truncate(&((struct reader *)context)->text, 0);
}

static void on_text(void *context, const char *text, int size)
{
    buffer_add(&((struct reader *)context)->text, text, (size_t)size);
}

static void keep_first(struct reader *reader, const char **field)
{
    enum { LONGEST = 300 };
    buffer_truncate(&reader->text, LONGEST);
    if (!**field)
        *field = text_visible_line(reader->text.arena, buffer_bytes(&reader->text));
}

static void on_end(void *context, const char *name)
{
    struct reader *reader = context;
    struct finding *finding = reader->finding;
    if (text_equal(name, "kind")) {
        keep_first(reader, &finding->kind);
    } else if (text_equal(name, "what") || text_equal(name, "text")) {
        keep_first(reader, &finding->what);
    } else if (text_equal(name, "auxwhat")) {
        keep_first(reader, &finding->address);
    } else if (text_equal(name, "leakedbytes")) {
        finding->leaked_bytes = strtoull(buffer_text(&reader->text), NULL, 10);
    } else if (text_equal(name, "ip") && reader->stack < FINDING_MOST_STACKS &&
               reader->frame < FINDING_MOST_FRAMES) {
        finding->stacks[reader->stack][reader->frame++] =
            strtoull(buffer_text(&reader->text), NULL, 16);
    } else if (text_equal(name, "stack")) {
        reader->stack++;
        reader->frame = 0;
    } else if (text_equal(name, "error")) {
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

bool finding_read(struct arena *arena, struct bytes log, struct finding *finding)
{
    /* A child's log is part of a document, so take the one element. It is read as Latin-1, in which
     * no file's name can be malformed. */
    const char *start = log.size ? memmem(log.data, log.size, "<error>", strlen("<error>")) : NULL;
    *finding = (struct finding){"", "", .address = ""};
    struct reader reader = {
        finding, {.arena = arena}, .parser = start ? XML_ParserCreate("ISO-8859-1") : NULL};
    if (!reader.parser)
        return false;
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_Parse(reader.parser, start, (int)(log.data + log.size - start), XML_TRUE);
    XML_ParserFree(reader.parser);
    return *finding->kind != '\0';
}
