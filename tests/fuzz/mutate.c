#include "mutate.h"

#include "dxbc/container.h"
#include "target.h"
#include "tokens.h"

enum {
    SIGNATURES = 3,
    MAX_SIGNATURE_SIZE = 4096,
    MAX_PIECE = 48,
};

/* A container taken apart. It has a copy of everything, so it can be written over its source. */
struct parts {
    struct tokens program;
    struct chunk signatures[SIGNATURES];
    uint8_t bytes[SIGNATURES][MAX_SIGNATURE_SIZE];
};

void mutate_bytes(
        struct bytes *input, size_t capacity, const struct bytes *donor, struct dice *dice)
{
    size_t at = roll_below(dice, input->size), from = roll_below(dice, donor->size);
    size_t count = 1 + roll_below(dice, MAX_PIECE);
    uint32_t choice = roll_below(dice, 16);

    if (choice < 6 && at < input->size) {
        input->data[at] ^= (uint8_t)(1 << roll_below(dice, 8));
    } else if (choice < 12 && (at | 3) < input->size) {
        write_u32(input->data + (at & ~(size_t)3), roll_edge(dice));
    } else if (choice < 13) {
        input->size = at;
    } else if (choice < 14 && at + count <= input->size) {
        input->size -= count;
        memmove(input->data + at, input->data + at + count, input->size - at);
    } else if (from + count <= donor->size && input->size + count <= capacity) {
        memmove(input->data + at + count, input->data + at, input->size - at);
        memmove(input->data + at, donor->data + from, count);
        input->size += count;
    }
}

static void copy_signature(struct parts *parts, unsigned index, const struct chunk *chunk)
{
    uint32_t size = min_u32(chunk->size, MAX_SIGNATURE_SIZE) & ~3u;

    parts->signatures[index] = (struct chunk){parts->bytes[index], size, chunk->tag, 0};
    if (size)
        memcpy(parts->bytes[index], chunk->data, size);
}

static bool take_apart(struct parts *parts, const struct bytes *input)
{
    static const struct dxlift_options unchecked = {.switches = DXLIFT_SWITCH_SKIP_CHECKSUM};
    struct container container;
    struct diag diag;

    diag_init(&diag, NULL);
    if (!container_parse(&container, input->data, input->size, &unchecked, &diag)
            || container.code.size < 8 || container.code.size > sizeof(parts->program.words))
        return false;
    parts->program.count = container.code.size / 4;
    for (size_t i = 0; i < parts->program.count; i++)
        parts->program.words[i] = read_u32(container.code.data + 4 * i);
    copy_signature(parts, 0, &container.inputs);
    copy_signature(parts, 1, &container.outputs);
    copy_signature(parts, 2, &container.patch_constants);
    return true;
}

static bool put_together(struct parts *parts, struct bytes *output, size_t capacity)
{
    uint8_t *code = (uint8_t *)parts->program.words;
    struct chunk chunks[1 + SIGNATURES] = {
            {code, 4 * parts->program.count, TAG('S', 'H', 'E', 'X'), 0}};
    uint8_t seed[SEED_SIZE];
    uint32_t count = 1;

    for (size_t i = 0; i < parts->program.count; i++)
        write_u32(code + 4 * i, parts->program.words[i]);
    for (unsigned i = 0; i < SIGNATURES; i++) {
        if (parts->signatures[i].tag)
            chunks[count++] = parts->signatures[i];
    }
    if (container_size(chunks, count) > capacity)
        return false;
    memcpy(seed, output->data + SEED_OFFSET, SEED_SIZE);
    container_write(output->data, chunks, count, CHECKSUM_RETAIL);
    memcpy(output->data + SEED_OFFSET, seed, SEED_SIZE);
    output->size = container_size(chunks, count);
    return true;
}

static void mutate_signature(struct parts *parts, const struct parts *donor, struct dice *dice)
{
    unsigned index = roll_below(dice, SIGNATURES);
    uint8_t *word =
            parts->bytes[index] + 4 * (size_t)roll_below(dice, parts->signatures[index].size / 4);

    if (one_in(dice, 8))
        parts->signatures[index].tag = 0;
    else if (one_in(dice, 4))
        copy_signature(parts, index, &donor->signatures[index]);
    else
        write_u32(word, one_in(dice, 8) ? roll_edge(dice) : roll_below(dice, 17));
}

bool mutate_shader(
        struct bytes *input, size_t capacity, const struct bytes *donor, struct dice *dice)
{
    static struct parts parts, other;

    if (!take_apart(&parts, input) || (!take_apart(&other, donor) && !take_apart(&other, input)))
        return false;
    if (one_in(dice, 4))
        write_u32(input->data + SEED_OFFSET, roll(dice));
    else if (one_in(dice, 6))
        mutate_signature(&parts, &other, dice);
    else
        mutate_tokens(&parts.program, &other.program, dice);
    return put_together(&parts, input, capacity);
}

bool extend_shader(struct bytes *input, size_t capacity, struct dice *dice)
{
    static struct parts parts;

    if (!take_apart(&parts, input))
        return false;
    write_u32(input->data + SEED_OFFSET, roll(dice));
    add_instruction(&parts.program, dice);
    return put_together(&parts, input, capacity);
}
