#include "listing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "dxlift_text.h"

static const char components[] = "xyzw";

bool starts_with(const char *text, const char *prefix)
{
    return !strncmp(text, prefix, strlen(prefix));
}

bool is_among(const char *word, const char *words)
{
    size_t length = strlen(word);

    for (; *words; words = strchr(words, ' ') + 1) {
        if (!strncmp(words, word, length) && words[length] == ' ')
            return true;
    }
    return false;
}

/* The first of `stops` outside brackets, or the end of the line. */
static const char *find_outside_brackets(const char *text, const char *stops)
{
    for (int depth = 0; *text && *text != '\n' && (depth || !strchr(stops, *text)); text++)
        depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
    return text;
}

static void read_literal(const char *text, struct operand *operand)
{
    for (unsigned i = 0; i < 4; i++) {
        size_t length = strcspn(text, ",)");

        if (memchr(text, '.', length)) {
            float number = strtof(text, NULL);

            memcpy(&operand->literal[i], &number, sizeof(number));
        } else {
            operand->literal[i] = (uint32_t)strtoll(text, NULL, 0);
        }
        /* A single value stands for all four. */
        if (text[length] == ',')
            text += length + 1;
    }
}

/* Reads "[3]" or "[r0.x + 3]", and returns what follows. */
static const char *read_index(const char *text, struct operand *operand)
{
    const char *end = find_outside_brackets(text + 1, "]");
    const char *plus = find_outside_brackets(text + 1, "+]");

    operand->offset = (uint32_t)strtoul(*plus == '+' ? plus + 1 : text + 1, NULL, 10);
    operand->relative = DXLIFT_NONE;
    if (text[1] == 'r') {
        char *dot;
        uint32_t reg = (uint32_t)strtoul(text + 2, &dot, 10);

        operand->relative = 4 * reg + (uint32_t)(strcspn(components, (char[]){dot[1], 0}) & 3);
    }
    return *end == ']' ? end + 1 : end;
}

static void read_swizzle(const char *text, struct operand *operand)
{
    size_t count = *text == '.' ? strspn(++text, components) : 0;

    for (size_t i = 0; i < 4; i++) {
        size_t component = i;

        if (count)
            component = (size_t)(strchr(components, text[i < count ? i : count - 1]) - components);
        operand->swizzle[i] = (uint8_t)component;
        operand->mask |= (uint8_t)(1 << component);
    }
}

static void read_operand(const char *text, const char *end, struct operand *operand)
{
    size_t length = 0;

    *operand = (struct operand){.text = {text, (int)(end - text)}, .relative = DXLIFT_NONE};
    text += strspn(text, "-|");
    for (; isalpha((unsigned char)*text) && length + 1 < sizeof(operand->file); text++)
        operand->file[length++] = (char)tolower((unsigned char)*text);
    for (; isdigit((unsigned char)*text); text++)
        operand->number = 10 * operand->number + (uint32_t)(*text - '0');
    if (!strcmp(operand->file, "l") && *text == '(')
        read_literal(text + 1, operand);
    while (*text == '[')
        text = read_index(text, operand);
    read_swizzle(text, operand);
}

static void read_opcode(const char *text, struct instruction *instruction)
{
    static const char *const suffixes[] = {"_indexable", "_aoffimmi", "_sat"};
    size_t length = strcspn(text, " (\n");

    if (!isalpha((unsigned char)*text) || length >= sizeof(instruction->opcode))
        length = 0;
    memcpy(instruction->opcode, text, length);
    instruction->opcode[length] = 0;
    for (size_t i = 0; i < COUNT_OF(suffixes) && !starts_with(text, "dcl_"); i++) {
        char *suffix = strstr(instruction->opcode, suffixes[i]);

        if (suffix)
            *suffix = 0;
    }
}

bool read_instruction(const char **cursor, struct instruction *instruction)
{
    const char *line = *cursor, *end = line + strcspn(line, "\n");
    const char *text = line + strspn(line, " ");

    if (!*line)
        return false;
    *cursor = *end ? end + 1 : end;
    instruction->line = (struct span){line, (int)(end - line)};
    instruction->operand_count = 0;
    read_opcode(text, instruction);
    if (!instruction->opcode[0])
        return true;

    /* "[precise]" and a resource's "(float,float,float,float)" stand before the first operand. */
    do
        text = find_outside_brackets(text + 1, " ");
    while (*text == ' ' && (text[1] == '[' || text[1] == '('));
    while (text < end && instruction->operand_count < MAX_OPERANDS) {
        const char *start = text + strspn(text, ", ");

        text = find_outside_brackets(start, ",");
        read_operand(start, text, &instruction->operands[instruction->operand_count++]);
    }
    return true;
}

bool listing_open(struct gpu *gpu, const void *dxbc, size_t size, struct listing *listing)
{
    struct dxlift_text_result result;
    struct instruction instruction;

    if (dxlift_disassemble(dxbc, size, &(struct dxlift_options){0}, &result))
        return gpu_fail(gpu, "%s", result.message);
    *listing = (struct listing){
            .text = memcpy(gpu_allocate(gpu, result.size + 1), result.data, result.size)};
    dxlift_text_free(&result);

    /* Shaders patched by hand use more temps than they declare. */
    for (const char *cursor = listing->text; read_instruction(&cursor, &instruction);) {
        listing->line_count++;
        for (unsigned i = 0; i < instruction.operand_count; i++) {
            const struct operand *operand = &instruction.operands[i];

            if (!strcmp(operand->file, "r") && operand->number >= listing->temp_count)
                listing->temp_count = operand->number + 1;
            if (operand->relative != DXLIFT_NONE && operand->relative / 4 >= listing->temp_count)
                listing->temp_count = operand->relative / 4 + 1;
        }
    }
    return true;
}
