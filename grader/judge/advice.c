#include "judge/advice.h"

#include <string.h>

#include "base/text.h"

struct advice {
    const char *sign, *text;
};

static const struct advice foreign_names[] = {
    {"scanf_s", "scanf_s exists only in Microsoft's compiler. Write scanf instead, without the "
                "size arguments."},
    {"sscanf_s", "sscanf_s exists only in Microsoft's compiler. Write sscanf instead, without the "
                 "size arguments."},
    {"fscanf_s", "fscanf_s exists only in Microsoft's compiler. Write fscanf instead, without the "
                 "size arguments."},
    {"printf_s", "printf_s exists only in Microsoft's compiler. Write printf instead."},
    {"sprintf_s", "sprintf_s exists only in Microsoft's compiler. Write snprintf instead."},
    {"strcpy_s", "strcpy_s exists only in Microsoft's compiler. Write snprintf(to, size, \"%s\", "
                 "from) instead."},
    {"strcat_s", "strcat_s exists only in Microsoft's compiler. Write strcat instead, after "
                 "checking the room."},
    {"gets_s",
     "gets_s exists only in Microsoft's compiler. Write fgets(line, size, stdin) instead."},
    {"fopen_s",
     "fopen_s exists only in Microsoft's compiler. Write file = fopen(name, mode) instead."},
    {"conio.h", "conio.h exists only on Windows. Take the #include out, write getchar() for "
                "getch(), and drop clrscr()."},
    {"windows.h", "windows.h exists only on Windows. Take the #include out, with any Sleep() and "
                  "system(\"cls\")."},
    {"getch",
     "getch exists only on Windows. Write getchar() instead, or drop it if it only pauses."},
    {"_getch",
     "_getch exists only on Windows. Write getchar() instead, or drop it if it only pauses."},
    {"clrscr", "clrscr exists only in old DOS compilers. Take the call out."},
    {"strrev", "strrev is not standard C. Reverse the string with a loop."},
    {"itoa", "itoa is not standard C. Write snprintf(text, size, \"%d\", n) instead."},
    {"stricmp", "stricmp exists only on Windows. Write strcasecmp, from <strings.h>, instead."},
};

static const struct advice messages[] = {
    {"expected ';'", "A semicolon is missing, often at the end of the line before."},
    {"expected ',' or ';'", "A semicolon is missing, often at the end of the line before."},
    {"at end of input",
     "A closing brace } is missing somewhere above. Indenting the file shows where."},
    {"expected ')'", "A bracket ( is not closed, or a comma or an operator is missing."},
    {"expected identifier or '('",
     "There may be one closing brace } too many above, or a stray semicolon before a {."},
    {"undeclared",
     "This name is not declared here. Check its spelling and capitals, and where it is declared."},
    {"unknown type name",
     "This type is not known here. Check its spelling, and that its header is included."},
    {"implicit declaration of function", "This function is used before it is declared. Include its "
                                         "header, or put its prototype above."},
    {"conflicting types for", "This does not match an earlier declaration. Copy the prototype from "
                              "the header exactly, and declare each helper before its first use."},
    {"redefinition of",
     "This is defined twice. If the header defines it already, take your copy out."},
    {"multiple definition of",
     "Two files define this. Keep one definition, and only declare it elsewhere."},
    {"follows non-static declaration",
     "The header declares this function, so it must not be static."},
    {"stray '", "This character is not C. It is often a curly quote or a dash, pasted from a "
                "document: type it again."},
    {"missing terminating", "A quote is opened on this line and not closed."},
    {"No such file", "This file was not handed in, and is no standard header. Check its spelling."},
    {"control reaches end of non-void", "On some path the function ends without a return."},
    {"returns address of local",
     "A local variable ends with its function. Return memory from malloc instead."},
    {"assignment used as truth value", "= assigns and == compares. Is == meant?"},
    {"used uninitialized", "This variable is read before it has a value."},
    {"expects argument of type",
     "The % conversion does not fit the argument. scanf needs an address, such as &n."},
    {"has no member named", "The struct has no such member. Check the header."},
    {"did you mean to use '->'", "Use -> on a pointer to a struct, and . on a struct."},
};

const char *advice_for_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(foreign_names); i++)
        if (text_equal(name, foreign_names[i].sign))
            return foreign_names[i].text;
    return NULL;
}

const char *advice_for_message(const char *message)
{
    for (size_t i = 0; i < COUNT_OF(foreign_names); i++) {
        /* The name must be the message's subject, and not the compiler's guess at what was meant.
         */
        const char *at = strcasestr(message, foreign_names[i].sign);
        const char *quote = strchr(message, '\'');
        if (at && (at == message || at - 1 == quote) &&
            strchr("':", at[strlen(foreign_names[i].sign)]))
            return foreign_names[i].text;
    }
    for (size_t i = 0; i < COUNT_OF(messages); i++)
        if (strstr(message, messages[i].sign))
            return messages[i].text;
    return NULL;
}
