#include "parse/warnings.h"

#include <stdio.h>

#include "parse/encoding.h"

enum {
    MAX_WARNINGS = 100,
};

struct warning {
    const char *at;
    char message[DXLIFT_MESSAGE_SIZE];
};

size_t warning_count(const struct warnings *warnings)
{
    return warnings->list.size / sizeof(struct warning);
}

void add_warning(struct warnings *warnings, const char *at, const char *message)
{
    size_t place = warning_count(warnings);
    struct warning warning = {.at = at}, *list;

    if (place > MAX_WARNINGS)
        return;
    (void)snprintf(warning.message, sizeof(warning.message), "%s",
            place < MAX_WARNINGS ? message : "there are more warnings, which are left out");
    buffer_add(&warnings->list, &warning, sizeof(warning));
    if (buffer_failed(&warnings->list))
        return;
    list = (struct warning *)(void *)warnings->list.data;
    for (; place && list[place - 1].at > at; place--)
        list[place] = list[place - 1];
    list[place] = warning;
}

void write_warnings(
        const struct warnings *warnings, const char *text, struct dxlift_text_warning *out)
{
    const struct warning *list = (const void *)warnings->list.data;
    uint32_t line = 1, column = 1;

    for (size_t i = 0; i < warning_count(warnings); text = list[i++].at) {
        advance_position(text, list[i].at, &line, &column);
        memcpy(out[i].message, list[i].message, sizeof(out[i].message));
        out[i].line = line;
        out[i].column = column;
    }
}
