#include "test.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_NAME_PART = 80 /* Keeps a dumped file's name within what file systems allow. */
};

void print_place(const char *verdict, const struct test_case *test_case, unsigned line,
        const struct variant *variant)
{
    printf("%s %s", verdict, test_case->script->path);
    if (line)
        printf(":%u", line);
    if (test_case->name)
        printf(": [%s]", test_case->name);
    if (variant && variant->name)
        printf(" (%s)", variant->name);
}

static void report(struct test *t, const char *format, va_list arguments)
{
    print_place("FAIL", t->test_case, t->line, t->variant);
    printf(": ");
    vprintf(format, arguments);
    putchar('\n');
    t->failed = true;
}

void complain(struct test *t, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(t, format, arguments);
    va_end(arguments);
}

void fail(struct test *t, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(t, format, arguments);
    va_end(arguments);
    longjmp(t->end, 1);
}

void skip(struct test *t, const char *feature)
{
    (void)gpu_lack(t->gpu, "%s", feature);
    longjmp(t->end, 1);
}

void check_gpu(struct test *t)
{
    if (t->gpu->lacking[0])
        longjmp(t->end, 1);
    if (!gpu_ok(t->gpu))
        fail(t, "%s", t->gpu->error);
}

void *allocate(struct test *t, size_t size)
{
    return gpu_allocate(t->gpu, size);
}

char *format_text(struct test *t, const char *format, ...)
{
    va_list arguments;
    size_t size;
    char *text;

    va_start(arguments, format);
    size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    text = allocate(t, size);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static const char *as_file_name(struct test *t, const char *text, size_t length)
{
    char *name = format_text(t, "%.*s", length < MAX_NAME_PART ? (int)length : MAX_NAME_PART, text);

    for (char *c = name; *c; c++) {
        if (!isalnum((unsigned char)*c) && *c != '_')
            *c = '-';
    }
    return name;
}

const char *dump_path(struct test *t, const char *subject, const char *extension)
{
    const char *file = t->test_case->script->path, *variant = t->variant->name;

    if (!t->settings->dump_folder)
        return NULL;
    if (strrchr(file, '/'))
        file = strrchr(file, '/') + 1;
    return format_text(t, "%s/%s.%u.%s%s%s.%u.%s.%s", t->settings->dump_folder,
            as_file_name(t, file, strcspn(file, ".")), t->test_case->line,
            as_file_name(t, t->test_case->name, strlen(t->test_case->name)), variant ? "." : "",
            variant ? as_file_name(t, variant, strlen(variant)) : "", t->step, subject, extension);
}
