/* Random sources and destinations. */
#include "generator.h"

static const char component_names[] = "xyzw";

struct text mask_text(unsigned mask)
{
    struct text text = {{0}};

    for (unsigned i = 0, length = 0; i < 4; i++) {
        if (mask >> i & 1)
            text.chars[length++] = component_names[i];
    }
    return text;
}

static unsigned random_component(struct generator *g, unsigned mask)
{
    for (unsigned skipped = random_below(g, mask_count(mask)); skipped; skipped--)
        mask &= mask - 1;
    return lowest_bit(mask);
}

/* Of one or four components, out of those in `mask`. */
static struct text swizzle_from(struct generator *g, unsigned mask, unsigned length)
{
    bool in_place = length == 4 && chance(g, 40);
    bool replicated = chance(g, 15);
    unsigned component = random_component(g, mask);
    struct text text = {{0}};

    for (unsigned i = 0; i < length; i++) {
        if (in_place && mask >> i & 1)
            component = i;
        else if (!replicated)
            component = random_component(g, mask);
        text.chars[i] = component_names[component];
    }
    return text;
}

struct text random_swizzle(struct generator *g)
{
    return swizzle_from(g, 15, 4);
}

static struct text swizzle_for(struct generator *g, enum kind kind, unsigned mask, unsigned length)
{
    static const char *const pairs[] = {"xyzw", "xyxy", "zwxy", "zwzw"};

    if (kind != KIND_DOUBLE)
        return swizzle_from(g, mask, length);
    if (!(mask & 3) || !(mask & 12))
        return format("%s", mask & 3 ? "xyxy" : "zwzw");
    return format("%s", PICK(g, pairs));
}

static struct text literal_word(uint32_t word)
{
    return format(word < 256 ? "%u" : "0x%08x", word);
}

struct text literal(struct generator *g, enum kind kind)
{
    uint32_t row[4];

    random_row(g, kind, row);
    if (kind != KIND_DOUBLE && chance(g, 30))
        row[1] = row[2] = row[3] = row[0];
    return format("l(%s, %s, %s, %s)", literal_word(row[0]).chars, literal_word(row[1]).chars,
            literal_word(row[2]).chars, literal_word(row[3]).chars);
}

static unsigned components_of_kind(const struct pool_register *reg, enum kind kind)
{
    unsigned mask = 0;

    for (unsigned i = 0; i < 4; i++)
        mask |= (unsigned)(kind == KIND_BITS || reg->kinds[i] == kind) << i;
    return mask;
}

/* Empty if no register seems to hold the kind. */
static struct text register_source(struct generator *g, enum kind kind, unsigned length)
{
    unsigned start = random_below(g, g->pool_size);
    bool any_kind = chance(g, 8);

    for (unsigned i = 0; i < g->pool_size; i++) {
        const struct pool_register *reg = &g->pool[(start + i) % g->pool_size];
        unsigned mask = any_kind ? 15 : components_of_kind(reg, kind);

        if (mask)
            return format("r%u.%s", reg->number, swizzle_for(g, kind, mask, length).chars);
    }
    return (struct text){{0}};
}

/* In range or not. */
static struct text free_index(struct generator *g, unsigned length)
{
    struct text relative = register_source(g, KIND_SMALL, 1);

    if (chance(g, 35))
        return format("%u", random_below(g, length));
    if (!relative.chars[0] || chance(g, 25))
        relative = masked_scalar(g, chance(g, 50) ? 1 : 3);
    return format("%s + %u", relative.chars, chance(g, 50) ? 0 : random_below(g, length));
}

/* x0 has four elements of four components, and x1 three of two. */
static struct text array_element(struct generator *g, bool narrow)
{
    return format("x%d[%s]", narrow, free_index(g, narrow ? 3 : 4).chars);
}

static struct text constant_source(struct generator *g, enum kind kind, unsigned length)
{
    unsigned row = kind == KIND_MASK ? KIND_SMALL : kind;
    struct text name;

    if (chance(g, 12))
        name = format("icb[%s]", free_index(g, ROW_COUNT).chars);
    else if (chance(g, 10))
        name = format("icb[%u]", row);
    else if (chance(g, 20))
        name = format("cb0[%s + %u]", masked_scalar(g, 1).chars, 2 * row);
    else
        name = format("cb0[%u]", 2 * row + random_below(g, 2));
    return format("%s.%s", name.chars, swizzle_for(g, kind, 15, length).chars);
}

static struct text source(struct generator *g, enum kind kind, unsigned length)
{
    struct text text = register_source(g, kind, length);
    uint32_t row[4];

    if (text.chars[0] && chance(g, 70))
        return text;
    if (g->has_arrays && chance(g, 30)) {
        bool narrow = chance(g, 30);

        text = array_element(g, narrow);
        return format("%s.%s", text.chars, swizzle_for(g, kind, narrow ? 3 : 15, length).chars);
    }
    if ((kind == KIND_BITS || kind == KIND_SMALL) && chance(g, 20))
        return format("vThreadID.%s", length == 1 ? "x" : "xxxx");
    if (chance(g, 50))
        return constant_source(g, kind, length);
    if (length == 4)
        return literal(g, kind);
    random_row(g, kind, row);
    return format("l(%s)", literal_word(row[0]).chars);
}

struct text vector_source(struct generator *g, enum kind kind)
{
    return source(g, kind, 4);
}

struct text scalar_source(struct generator *g, enum kind kind)
{
    return source(g, kind, 1);
}

unsigned random_mask(struct generator *g)
{
    if (chance(g, 20))
        return 15;
    return chance(g, 25) ? 1u << random_below(g, 4) : 1 + random_below(g, 15);
}

static struct destination register_destination(struct pool_register *reg, unsigned mask)
{
    return (struct destination){format("r%u.%s", reg->number, mask_text(mask).chars), reg, mask};
}

static struct pool_register *writable_register(struct generator *g)
{
    return &g->pool[random_below(g, g->writable)];
}

struct destination destination(struct generator *g, unsigned mask)
{
    struct pool_register *reg = writable_register(g);

    if (g->has_arrays && chance(g, 12)) {
        struct text element = array_element(g, mask < 4 && chance(g, 70));

        return (struct destination){
                format("%s.%s", element.chars, mask_text(mask).chars), NULL, mask};
    }
    return mask & ~reg->locked ? register_destination(reg, mask & ~reg->locked) : scratch(g, 1);
}

struct destination scratch(struct generator *g, unsigned count)
{
    struct pool_register *reg = writable_register(g);
    unsigned mask = 0;

    while (count--)
        mask |= 1u << random_component(g, 15 & ~(mask | reg->locked));
    return register_destination(reg, mask);
}

struct destination double_destination(struct generator *g)
{
    static const unsigned masks[] = {3, 12, 15};
    struct pool_register *reg = writable_register(g);
    unsigned mask = PICK(g, masks);

    if (mask & reg->locked || (g->has_arrays && chance(g, 8)))
        return (struct destination){format("x0[1].%s", mask_text(mask).chars), NULL, mask};
    return register_destination(reg, mask);
}

void note_kind(const struct destination *written, enum kind kind)
{
    for (unsigned i = 0; written->reg && i < 4; i++) {
        if (written->mask >> i & 1)
            written->reg->kinds[i] = (uint8_t)kind;
    }
}

static struct text varying_scalar(struct generator *g)
{
    return chance(g, 30) ? format("vThreadID.x") : register_source(g, KIND_BITS, 1);
}

struct text masked_scalar(struct generator *g, unsigned bits)
{
    struct destination result = scratch(g, 1);

    add_line(g, "and %s, %s, l(%u)", result.text.chars, varying_scalar(g).chars, bits);
    note_kind(&result, KIND_SMALL);
    return result.text;
}

struct text condition(struct generator *g)
{
    static const char *const comparisons[] = {"ult", "uge", "ilt", "ige"};
    struct text left = register_source(g, KIND_MASK, 1), right;
    struct destination result;

    if (left.chars[0] && chance(g, 50))
        return left;
    if (chance(g, 15))
        return scalar_source(g, KIND_SMALL);
    if (chance(g, 40))
        return masked_scalar(g, 1u << random_below(g, 3));
    left = varying_scalar(g);
    right = scalar_source(g, chance(g, 50) ? KIND_BITS : KIND_SMALL);
    result = scratch(g, 1);
    add_line(g, "%s %s, %s, %s", PICK(g, comparisons), result.text.chars, left.chars, right.chars);
    note_kind(&result, KIND_MASK);
    return result.text;
}
