/* Random loads, stores and atomics. An invocation keeps to its own part of each writable buffer. */
#include "generator.h"

struct place {
    const char *resource;
    unsigned offset; /* Of the part that may be used, in a structure. */
    bool structured;
};

static struct place writable_place(struct generator *g)
{
    static const struct place places[] = {
            {"u0", SCRATCH_OFFSET, true}, {"u1", 0, false}, {"g0", 0, false}, {"g1", 0, true}};

    return places[random_below(g, g->has_shared_memory ? 4 : 2)];
}

static const char *suffix(struct place place)
{
    return place.structured ? "structured" : "raw";
}

/* Leaves room for four words. Offsets are few, so that loads meet stores. */
static unsigned word_offset(struct generator *g)
{
    return chance(g, 50) ? 0 : 4 * random_below(g, 5);
}

static struct text raw_address(struct generator *g)
{
    struct text offset = chance(g, 25) ? masked_scalar(g, 12) : format("l(%u)", word_offset(g));
    struct destination address = scratch(g, 1);

    add_line(g, "imad %s, vThreadID.x, l(%d), %s", address.text.chars, SCRATCH_SIZE, offset.chars);
    note_kind(&address, KIND_BITS);
    return address.text;
}

static struct text address_operands(struct generator *g, struct place place)
{
    if (!place.structured)
        return raw_address(g);
    if (!place.offset && chance(g, 25))
        return format("vThreadID.x, %s", masked_scalar(g, 12).chars);
    return format("vThreadID.x, l(%u)", place.offset + word_offset(g));
}

/* An atomic takes the index and the offset in one operand. */
static struct text atomic_address(struct generator *g, struct place place)
{
    struct destination address;
    struct text pair;
    unsigned offset;

    if (!place.structured)
        return raw_address(g);
    address = scratch(g, 2);
    pair = mask_text(address.mask);
    offset = place.offset + word_offset(g);
    add_line(g, "mov r%u.%c, vThreadID.x", address.reg->number, pair.chars[0]);
    add_line(g, "mov r%u.%c, l(%u)", address.reg->number, pair.chars[1], offset);
    note_kind(&address, KIND_BITS);
    return format("%s%s", address.text.chars, pair.chars);
}

void add_input_load(struct generator *g, struct destination into, enum kind kind)
{
    struct text swizzle = kind == KIND_DOUBLE || chance(g, 50) ? format("xyzw") : random_swizzle(g);

    add_line(g, "ld_structured %s, vThreadID.x, l(%u), t0.%s", into.text.chars, 16u * kind,
            swizzle.chars);
    note_kind(&into, kind);
}

void add_load(struct generator *g)
{
    struct place place = chance(g, 15) ? (struct place){"t1", 0, false} : writable_place(g);
    struct destination into = destination(g, random_mask(g));
    struct text address;

    if (chance(g, 40)) {
        add_input_load(g, into, random_below(g, KIND_DOUBLE));
        return;
    }
    address = address_operands(g, place);
    add_line(g, "ld_%s %s, %s, %s.%s", suffix(place), into.text.chars, address.chars,
            place.resource, random_swizzle(g).chars);
    note_kind(&into, KIND_BITS);
}

void add_store(struct generator *g)
{
    struct place place = writable_place(g);
    struct text mask = mask_text(mask_of(1 + random_below(g, 4)));
    struct text value = vector_source(g, KIND_BITS);

    add_line(g, "store_%s %s.%s, %s, %s", suffix(place), place.resource, mask.chars,
            address_operands(g, place).chars, value.chars);
}

void add_atomic(struct generator *g)
{
    static const char *const names[] = {
            "and", "or", "xor", "iadd", "imin", "imax", "umin", "umax", "exch", "cmp_exch"};
    unsigned which = random_below(g, ARRAY_SIZE(names));
    bool compares = which == ARRAY_SIZE(names) - 1;
    struct text values = scalar_source(g, KIND_BITS), address;
    struct place place = writable_place(g);
    struct destination old = scratch(g, 1);

    if (which < COMMUTING_ATOMICS && chance(g, 30)) {
        add_line(g, "atomic_%s u1, l(%u), %s", names[which], COMMON_OFFSET + 4 * which,
                values.chars);
        return;
    }
    if (compares)
        values = format("l(0x%x), %s", chance(g, 70) ? FILLER : 0, values.chars);
    address = atomic_address(g, place);
    if (which != COMMUTING_ATOMICS && chance(g, 35)) {
        add_line(g, "atomic_%s %s, %s, %s", compares ? "cmp_store" : names[which], place.resource,
                address.chars, values.chars);
        return;
    }
    add_line(g, "imm_atomic_%s %s, %s, %s, %s", names[which], old.text.chars, place.resource,
            address.chars, values.chars);
    note_kind(&old, KIND_BITS);
}

/* Some components are left out, so that they are dead; and floats may be read as floats first,
 * without which no merge before this would have a float's type. */
void add_result_store(struct generator *g, unsigned index)
{
    const struct pool_register *reg = &g->pool[index];
    struct text swizzle = chance(g, 70) ? format("xyzw") : random_swizzle(g);
    unsigned floats = 0;

    for (unsigned i = 0; i < 4; i++)
        floats |= (unsigned)(reg->kinds[i] == KIND_FLOAT) << i;
    floats &= ~reg->locked;
    if (floats && index < g->writable && chance(g, 60))
        add_line(g, "add r%u.%s, r%u.xyzw, l(0.5, 0.5, 0.5, 0.5)", reg->number,
                mask_text(floats).chars, reg->number);
    add_line(g, "store_structured u0.%s, vThreadID.x, l(%u), r%u.%s", chance(g, 80) ? "xyzw" : "xy",
            16 * index, reg->number, swizzle.chars);
}
