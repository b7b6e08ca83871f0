/* Runs the visible cases of your assignment, with nothing but a C99 compiler. README.md says how
 * to build it. The cases themselves are at the end of this file.
 *
 * Each case runs in a process of its own, in the folder selfcheck.tmp, so that a crash ends only
 * that case. Every name here starts with self_, to keep clear of yours. */
#define _CRT_SECURE_NO_WARNINGS
#undef main /* yours is renamed with -Dmain=my_main */

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SELF_FOLDER "selfcheck.tmp"
#define SELF_NEXT_CALL "\036" /* printed after each call whose output is compared */
#define SELF_ANYTHING "\037"  /* expected of a call that may print what it likes */
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : self_fail(__LINE__, #__VA_ARGS__))

enum self_mode { SELF_LINES, SELF_EXACT, SELF_TOKENS, SELF_NUMBERS, SELF_PATTERNS };
enum self_exit { SELF_SAME_CODE, SELF_ANY_CODE, SELF_NOT_ZERO };

struct self_file {
    const char *name, *data;
    size_t size;
};

/* One process. Each of its lists is NULL, or ends with a NULL. */
struct self_run {
    const char *group, *name, *hint;
    bool continues;      /* the next run belongs to the same case */
    const char *skipped; /* why it needs the full check */
    unsigned seconds;

    void (*calls)(void);
    const char *const *command; /* or else a program, and its arguments */
    const struct self_file *inputs, *outputs;

    const char *const *patterns, *const *absent;
    enum self_mode mode;
    bool any_order, ignore_case, has_tolerance;
    double absolute, relative;
    enum self_exit exit_rule;
    int exit_code;
};

extern const struct self_run self_runs[];

/* Files and the shell. Standard input and output are the files self.in and self.out. */

static void *self_alloc(size_t size)
{
    void *block = calloc(size + 1, 1);
    if (!block) {
        fputs("selfcheck: out of memory\n", stderr);
        exit(2);
    }
    return block;
}

static void self_write(const char *path, const char *data, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) {
        perror(path);
        exit(2);
    }
}

static const char *self_path(const char *name)
{
    static char path[FILENAME_MAX];
    snprintf(path, sizeof path, SELF_FOLDER "/%s", name);
    return path;
}

/* A copy in which a NUL byte does not end the text. */
static char *self_text(const char *data, size_t size)
{
    char *text = self_alloc(size);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(data[i] ? data[i] : 1);
    return text;
}

/* NULL if there is no such file. */
static char *self_read(const char *name)
{
    FILE *file = fopen(self_path(name), "r");
    if (!file)
        return NULL;
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    char *data = self_alloc((size_t)size);
    rewind(file);
    char *text = self_text(data, fread(data, 1, (size_t)size, file));
    fclose(file);
    free(data);
    return text;
}

#ifdef _WIN32
#define SELF_REMOVE_FOLDER "if exist " SELF_FOLDER " rmdir /s /q " SELF_FOLDER
#define SELF_COPY "copy %s.exe " SELF_FOLDER " >nul"
#define SELF_START "cd " SELF_FOLDER " && set SECONDS=%u&& "
#define SELF_SLASH "\\"
#define SELF_QUOTE "\""
#define SELF_QUOTED_QUOTE "\\\""
#define SELF_IS_ABSOLUTE(path) ((path)[0] == '\\' || (path)[1] == ':')
#define SELF_CODE(status) (status)
#else
#define SELF_REMOVE_FOLDER "rm -rf " SELF_FOLDER
#define SELF_COPY "cp './%s' " SELF_FOLDER
#ifdef __SANITIZE_ADDRESS__
#define SELF_MEMORY ""
#else
#define SELF_MEMORY "ulimit -v 1000000; "
#endif
#define SELF_START                                                                                 \
    "cd " SELF_FOLDER " && { " SELF_MEMORY "ulimit -c 0; ulimit -f 4000; ulimit -t %u; } "         \
    "2>/dev/null; exec "
#define SELF_SLASH "/"
#define SELF_QUOTE "'"
#define SELF_QUOTED_QUOTE "'\\''"
#define SELF_IS_ABSOLUTE(path) ((path)[0] == '/')
#define SELF_CODE(status) ((status) % 128 ? -1 : (status) / 256)
#endif

/* The exit code, or a negative number after a crash. */
static int self_shell(const char *command)
{
    fflush(stdout);
    int status = system(command); // NOLINT(cert-env33-c): C has no other way to start a process
    return SELF_CODE(status);
}

/* `prefix` goes before the first word. */
static int self_start(const struct self_run *run, const char *prefix, const char *const *words)
{
    size_t room = 300;
    for (size_t i = 0; words[i]; i++)
        room += 4 * strlen(words[i]) + 3;
    char *command = self_alloc(room);
    char *end = command + sprintf(command, SELF_START, run->seconds);
    for (size_t i = 0; words[i]; i++) {
        end += sprintf(end, SELF_QUOTE "%s", i ? "" : prefix);
        for (const char *at = words[i]; *at; at++)
            end += *at == *SELF_QUOTE ? sprintf(end, SELF_QUOTED_QUOTE) : sprintf(end, "%c", *at);
        end += sprintf(end, SELF_QUOTE " ");
    }
    sprintf(end, "<self.in >self.out 2>self.err");
    int code = self_shell(command);
    free(command);
    return code;
}

/* Comparing text. */

/* The length of the number at `at`, or 0. The dash in "1-9" is no sign. */
static size_t self_number_length(const char *text, const char *at)
{
    bool in_word = at > text && isalnum((unsigned char)at[-1]);
    const char *digits = at + (!in_word && (*at == '-' || *at == '+'));
    char *end = NULL;
    bool is_point = *digits == '.' && !in_word && !(at > text && at[-1] == '.');
    if (!isdigit((unsigned char)*digits) && !is_point &&
        (in_word || !isalpha((unsigned char)*digits)))
        return 0;
    if (digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x')
        return (size_t)(digits + 1 - at);
    (void)strtod(at, &end);
    if (isalpha((unsigned char)*digits) && (end != digits + 3 || isalnum((unsigned char)*end)))
        return 0;
    return (size_t)(end - at) - (end > at && end[-1] == '.');
}

static int self_order(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The lines, words or numbers of the text, ended by NULL, all in one block. */
static char **self_pieces(const struct self_run *run, const char *text)
{
    size_t size = strlen(text) + 1;
    char **pieces = self_alloc(size * (sizeof *pieces + 2));
    char *next = (char *)(pieces + size);
    bool by_lines = run->mode != SELF_TOKENS && run->mode != SELF_NUMBERS;
    size_t count = 0;
    for (const char *at = text; *at;) {
        size_t length = run->mode == SELF_NUMBERS ? self_number_length(text, at)
                                                  : strcspn(at, by_lines ? "\n" : " \t\n\v\f\r");
        size_t taken = length + (by_lines ? at[length] != 0 : !length);
        if (run->mode == SELF_EXACT)
            length = taken;
        while (run->mode != SELF_EXACT && length && strchr(" \t\r", at[length - 1]))
            length--;
        if (length || by_lines) {
            pieces[count++] = next;
            for (size_t i = 0; i < length; i++)
                *next++ = (char)(run->ignore_case ? tolower((unsigned char)at[i]) : at[i]);
            next++;
        }
        at += taken;
    }
    while (count && !*pieces[count - 1])
        pieces[--count] = NULL;
    if (run->any_order)
        qsort((void *)pieces, count, sizeof *pieces, self_order);
    return pieces;
}

static bool self_same(const struct self_run *run, const char *expected, const char *actual)
{
    if (run->mode != SELF_NUMBERS || strcmp(expected, actual) == 0)
        return strcmp(expected, actual) == 0;
    double wanted = strtod(expected, NULL);
    double given = strtod(actual, NULL);
    double usual = strpbrk(expected, ".eE") ? 1e-9 : 0;
    double gap = fabs(wanted - given) / (1 + 1e-9);
    if (!isfinite(wanted))
        return wanted == given || (isnan(wanted) && isnan(given));
    return gap <= (run->has_tolerance ? run->absolute : usual) ||
           gap <= (run->has_tolerance ? run->relative : usual) * fabs(wanted);
}

/* Why the current run failed. */
static char self_reason[1000];

#define SELF_BLAME(...) (snprintf(self_reason, sizeof self_reason, __VA_ARGS__), false)

static bool self_texts_match(const struct self_run *run, const char *what, const char *expected,
                             const char *actual)
{
    char **wanted = self_pieces(run, expected);
    char **given = self_pieces(run, actual);
    size_t i = 0;
    while (wanted[i] && given[i] && self_same(run, wanted[i], given[i]))
        i++;
    bool match =
        (!wanted[i] && !given[i]) || SELF_BLAME("%s has \"%.200s\" where \"%.200s\" is expected",
                                                what, given[i] ? given[i] : "(nothing more)",
                                                wanted[i] ? wanted[i] : "(nothing more)");
    free((void *)wanted);
    free((void *)given);
    return match;
}

/* Regular expressions. For each place in the text, a `reach` holds 1 more than the earliest start
 * from which the pattern so far leads there, or 0. Each step returns the rest of the pattern. */

struct self_search {
    const char *text;
    size_t size;
    bool ignore_case;
};

static const char *self_choices(const struct self_search *search, const char *pattern,
                                size_t *reach);

static bool self_is_word(int byte)
{
    return isalnum(byte) || byte == '_';
}

static bool self_class_has(const char *name, int byte)
{
    static const struct {
        const char *name;
        int (*has)(int);
    } classes[] = {{"alnum", isalnum}, {"alpha", isalpha}, {"blank", isblank}, {"cntrl", iscntrl},
                   {"digit", isdigit}, {"graph", isgraph}, {"lower", islower}, {"print", isprint},
                   {"punct", ispunct}, {"space", isspace}, {"upper", isupper}, {"xdigi", isxdigit}};
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
        if (strncmp(name, classes[i].name, 5) == 0)
            return classes[i].has(byte) != 0;
    return false;
}

static const char *self_bracket(const char *pattern, bool has[256])
{
    const unsigned char *at = (const unsigned char *)pattern;
    do {
        const char *class = at[0] == '[' && at[1] == ':'    ? (const char *)at + 2
                            : at[0] == '\\' && at[1] == 'd' ? "digit"
                                                            : NULL;
        bool is_range = !class && at[1] == '-' && at[2] != ']';
        for (int byte = 0; byte < 256; byte++)
            has[byte] |=
                class ? self_class_has(class, byte) : byte >= at[0] && byte <= at[is_range ? 2 : 0];
        at += *at == '[' && class ? strcspn(class, "]") + 3 : class ? 2 : is_range ? 3 : 1;
    } while (*at != ']');
    return (const char *)at + 1;
}

/* Marks the bytes that one character of the pattern stands for. */
static const char *self_bytes(const struct self_search *search, const char *pattern, bool has[256])
{
    bool negated = *pattern == '.' || (pattern[0] == '[' && pattern[1] == '^');
    const char *rest = pattern + 1 + (*pattern == '\\');
    if (*pattern == '[')
        rest = self_bracket(pattern + 1 + negated, has);
    else if (*pattern == '\\' && strchr("dsSwW", pattern[1]))
        for (int byte = 0; byte < 256; byte++)
            has[byte] =
                (pattern[1] == 'd'                  ? isdigit(byte) != 0
                 : strchr("sS", pattern[1]) != NULL ? isspace(byte) != 0
                                                    : self_is_word(byte)) != (pattern[1] < 'a');
    else if (*pattern != '.')
        has[(unsigned char)rest[-1]] = true;
    for (int byte = 0; search->ignore_case && byte < 256; byte++)
        has[byte] |= has[tolower(byte)] || has[toupper(byte)];
    for (int byte = 0; negated && byte < 256; byte++)
        has[byte] = !has[byte] && byte != '\n';
    return rest;
}

static bool self_anchor_holds(const struct self_search *search, char anchor, size_t place)
{
    int before = place ? (unsigned char)search->text[place - 1] : '\n';
    int after = place < search->size ? (unsigned char)search->text[place] : '\n';
    bool edge = self_is_word(before) != self_is_word(after);
    if (anchor == '^' || anchor == '$')
        return (anchor == '^' ? before : after) == '\n';
    if (anchor == '<' || anchor == '>')
        return edge && self_is_word(anchor == '<' ? after : before);
    return edge == (anchor == 'b');
}

static const char *self_atom(const struct self_search *search, const char *pattern, size_t *reach)
{
    if (*pattern == '(')
        return self_choices(search, pattern + 1, reach) + 1;
    const char *mark = pattern + (*pattern == '\\');
    if (strchr(mark == pattern ? "^$" : "bB<>", *mark)) {
        for (size_t place = 0; place <= search->size; place++)
            reach[place] *= self_anchor_holds(search, *mark, place);
        return mark + 1;
    }
    bool has[256] = {false};
    pattern = self_bytes(search, pattern, has);
    for (size_t place = search->size; place; place--)
        reach[place] = has[(unsigned char)search->text[place - 1]] ? reach[place - 1] : 0;
    reach[0] = 0;
    return pattern;
}

/* Returns whether that changed anything. */
static bool self_merge(const struct self_search *search, size_t *into, const size_t *from)
{
    bool changed = false;
    for (size_t place = 0; place <= search->size; place++)
        if (from[place] && (!into[place] || from[place] < into[place])) {
            into[place] = from[place];
            changed = true;
        }
    return changed;
}

static const char *self_repeat(const struct self_search *search, const char *atom, size_t *reach)
{
    size_t bytes = (search->size + 1) * sizeof *reach;
    size_t *step = self_alloc(bytes);
    const char *rest = self_atom(search, atom, step);
    unsigned long least = *rest != '*' && *rest != '?';
    unsigned long most = *rest == '*' || *rest == '+' ? search->size + 1 : 1;
    if (*rest == '{') {
        char *end;
        least = most = strtoul(rest + 1, &end, 10);
        if (*end == ',')
            most = end[1] == '}' ? least + search->size : strtoul(end + 1, NULL, 10);
        rest = strchr(rest, '}') + 1;
    }
    rest += strspn(rest, "*+?");
    for (unsigned long count = 0; count < least; count++)
        self_atom(search, atom, reach);
    memcpy(step, reach, bytes);
    for (bool grows = true; grows && least < most; least++) {
        self_atom(search, atom, step);
        grows = self_merge(search, reach, step);
    }
    free(step);
    return rest;
}

static const char *self_choices(const struct self_search *search, const char *pattern,
                                size_t *reach)
{
    size_t bytes = (search->size + 1) * sizeof *reach;
    size_t *start = memcpy(self_alloc(bytes), reach, bytes);
    size_t *choice = self_alloc(bytes);
    memset(reach, 0, bytes);
    for (;; pattern++) {
        memcpy(choice, start, bytes);
        while (!strchr("|)", *pattern))
            pattern = self_repeat(search, pattern, choice);
        self_merge(search, reach, choice);
        if (*pattern != '|')
            break;
    }
    free(start);
    free(choice);
    return pattern;
}

/* Looks from `*from` on, and moves that past the first and longest match. */
static bool self_find(const struct self_search *search, const char *pattern, size_t *from)
{
    size_t *reach = self_alloc((search->size + 1) * sizeof *reach);
    size_t earliest = 0;
    for (size_t place = *from; place <= search->size; place++)
        reach[place] = place + 1;
    self_choices(search, pattern, reach);
    for (size_t place = 0; place <= search->size; place++)
        if (reach[place] && (!earliest || reach[place] <= earliest)) {
            earliest = reach[place];
            *from = place;
        }
    free(reach);
    return earliest != 0;
}

static bool self_patterns_appear(const struct self_run *run, const char *text)
{
    struct self_search search = {text, strlen(text), run->ignore_case};
    size_t from = 0;
    for (size_t i = 0; run->patterns && run->patterns[i]; i++)
        if (!self_find(&search, run->patterns[i], &from))
            return SELF_BLAME("the output should go on to match /%s/", run->patterns[i]);
    return true;
}

static bool self_patterns_are_absent(const struct self_run *run, const char *text)
{
    struct self_search search = {text, strlen(text), run->ignore_case};
    for (size_t i = 0; run->absent && run->absent[i]; i++)
        if (self_find(&search, run->absent[i], &(size_t){0}))
            return SELF_BLAME("the output must not match /%s/", run->absent[i]);
    return true;
}

/* The output is tried as it is, and without the blanks at the ends of its lines. */
static bool self_fits_patterns(const struct self_run *run)
{
    char *output = self_read("self.out");
    if (!output)
        return SELF_BLAME("the output could not be read");
    char **lines = self_pieces(&(struct self_run){.mode = SELF_LINES}, output);
    char *trimmed = self_alloc(strlen(output) + 1);
    char *end = trimmed;
    for (size_t i = 0; lines[i]; i++)
        end += sprintf(end, "%s\n", lines[i]);
    bool fits = (self_patterns_appear(run, trimmed) || self_patterns_appear(run, output)) &&
                self_patterns_are_absent(run, output) && self_patterns_are_absent(run, trimmed);
    free(trimmed);
    free((void *)lines);
    free(output);
    return fits;
}

/* Running the cases. */

/* Ends `text` before what the next call printed, and returns that, or NULL. */
static char *self_cut(char *text)
{
    char *mark = strstr(text, SELF_NEXT_CALL);
    if (mark)
        *mark++ = '\0';
    return mark;
}

static bool self_file_matches(const struct self_run *run, const struct self_file *file)
{
    const char *what = strcmp(file->name, "self.out") == 0 ? "the output" : file->name;
    char *expected = self_text(file->data, file->size);
    char *actual = self_read(file->name);
    bool match = actual || SELF_BLAME("%s was not written", what);
    for (char *wanted = expected, *given = actual; match && wanted && given;) {
        char *next_wanted = self_cut(wanted);
        char *next_given = self_cut(given);
        match = strcmp(wanted, SELF_ANYTHING) == 0 || self_texts_match(run, what, wanted, given);
        wanted = next_wanted;
        given = next_given;
    }
    free(expected);
    free(actual);
    return match;
}

/* In the case's own process, which leaves its news in self.end. */
void self_fail(int line, const char *condition);
void self_fail(int line, const char *condition)
{
    (void)SELF_BLAME("line %d of selfcheck.c expects %s", line, condition);
    self_write("self.end", self_reason, strlen(self_reason));
    exit(1);
}

static bool self_calls_pass(const struct self_run *run, const char *self)
{
    char number[24];
    sprintf(number, "%d", (int)(run - self_runs));
    int code = self_start(run, SELF_IS_ABSOLUTE(self) ? "" : ".." SELF_SLASH,
                          (const char *const[]){self, "--run", number, NULL});
    char *news = self_read("self.end");
    bool passed = (news && !*news && code == 0) ||
                  SELF_BLAME("%s", news && *news ? news : "it crashed, called exit or never ended");
    free(news);
    return passed;
}

static bool self_program_passes(const struct self_run *run)
{
    char copy[FILENAME_MAX];
    snprintf(copy, sizeof copy, SELF_COPY, run->command[0]);
    if (self_shell(copy) != 0)
        return SELF_BLAME("the program %s has not been built", run->command[0]);
    int code = self_start(run, "." SELF_SLASH, run->command);
    if (code < 0)
        return SELF_BLAME("it crashed or never ended");
    return run->exit_rule == SELF_ANY_CODE ||
           (run->exit_rule == SELF_NOT_ZERO ? code != 0 : code == run->exit_code) ||
           SELF_BLAME("it ends with the wrong exit code, %d", code);
}

static bool self_run_passes(const struct self_run *run, const char *self)
{
    self_shell("mkdir " SELF_FOLDER);
    self_write(self_path("self.in"), "", 0);
    for (const struct self_file *file = run->inputs; file && file->name; file++)
        self_write(self_path(file->name), file->data, file->size);
    bool passed = run->calls ? self_calls_pass(run, self) : self_program_passes(run);
    for (const struct self_file *file = run->outputs; passed && file && file->name; file++)
        passed = self_file_matches(run, file);
    passed = passed && self_fits_patterns(run);
    self_shell(SELF_REMOVE_FOLDER);
    return passed;
}

int main(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], "--run") == 0) {
        self_runs[strtol(argv[2], NULL, 10)].calls();
        self_write("self.end", "", 0);
        return 0;
    }
    int passed = 0;
    int failed = 0;
    bool right = true;
    self_shell(SELF_REMOVE_FOLDER);
    for (const struct self_run *run = self_runs; run->name; run++) {
        if (run->skipped) {
            printf("skipped  %s: %s (%s)\n", run->group, run->name, run->skipped);
            continue;
        }
        right = right && self_run_passes(run, argv[0]);
        if (run->continues)
            continue;
        printf("%s   %s: %s\n", right ? "passed" : "FAILED", run->group, run->name);
        if (!right)
            printf("         %s\n", self_reason);
        if (!right && run->hint)
            printf("         Hint: %s\n", run->hint);
        passed += right;
        failed += !right;
        right = true;
    }
    if (passed + failed == 0) {
        puts("Nothing was checked. README.md says how to run the full check.");
        return 2;
    }
    printf("\n%d passed, %d failed. Memory errors and hidden cases are not checked here.\n", passed,
           failed);
    return failed != 0;
}
