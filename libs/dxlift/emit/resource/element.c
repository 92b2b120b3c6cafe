#include "emit/resource/element.h"

static struct component heap_base(struct emitter *e, const struct dxlift_binding *entry)
{
    struct component word = load_push_word(e, entry->push_offset & ~3u, literal(0));

    if (!(entry->flags & DXLIFT_BINDING_16_BIT_INDEX))
        return word;
    return entry->push_offset & 2 ? index_shift_right(e, word, 16) : index_and(e, word, 0xffff);
}

/* A vector for each register: its element, and then the word of push data, the first bit and the
 * number of bits of its heap's base. A register that no entry serves stands for one that is. */
static uint32_t declare_piece_table(struct emitter *e, const struct bound_resource *bound)
{
    struct spv *b = &e->spv;
    uint32_t count = bound->info.count;
    uint32_t type = spv_array(b, spv_type(b, TYPE_U32, 4), count, 0);
    uint32_t *rows = arena_alloc(e->arena, count * sizeof(*rows));
    const struct entry_request *piece = bound->pieces;

    if (!rows)
        return 0;
    while (!piece->entry)
        piece++;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t offset;

        piece = bound->pieces[i].entry ? &bound->pieces[i] : piece;
        offset = piece->entry->push_offset;
        rows[i] =
                constant_vector(e, piece_element(piece), offset / 4 - bound->entry->push_offset / 4,
                        offset % 4 * 8, piece->entry->flags & DXLIFT_BINDING_16_BIT_INDEX ? 16 : 32,
                        make_value(0, TYPE_U32, 4))
                        .id;
    }
    return spv_variable(b, SpvStorageClassPrivate, type, spv_constant_array(b, type, rows, count));
}

static struct component element_of_piece(
        struct emitter *e, struct bound_resource *bound, struct component reg)
{
    uint32_t index = u32_id(e, reg);
    struct component row[4];
    uint32_t field[3];

    if (!bound->piece_table)
        bound->piece_table = declare_piece_table(e, bound);
    index = access_chain(e, SpvStorageClassPrivate, spv_type(&e->spv, TYPE_U32, 4),
            WORDS(bound->piece_table, index));
    decompose_four(load_value(e, index, TYPE_U32, 4), row);
    if (!has_heap_base(bound->entry))
        return row[0];
    field[0] = u32_id(e, load_push_word(e, bound->entry->push_offset & ~3u, row[1]));
    field[1] = u32_id(e, row[2]);
    field[2] = u32_id(e, row[3]);
    index = spv_define(
            &e->spv, SECTION_CODE, SpvOpBitFieldUExtract, spv_type(&e->spv, TYPE_U32, 1), field, 3);
    return index_add(e, component_of(make_value(index, TYPE_U32, 1), 0), row[0]);
}

static struct component limit_element(
        struct emitter *e, enum host_parameter which, struct component element)
{
    struct component limit = load_parameter(e, which);
    struct value arguments[2];

    if (is_literal(limit))
        return index_min(e, element, limit.id);
    arguments[0] = scalar(e, element, TYPE_U32);
    arguments[1] = scalar(e, limit, TYPE_U32);
    return component_of(build_ext_inst(e, GLSLstd450UMin, arguments, 2), 0);
}

struct component find_element(
        struct emitter *e, struct bound_resource *bound, struct descriptor_index which)
{
    const struct dxlift_resource *info = &bound->info;
    struct component element = bound->registers == 1 ? literal(0) : which.computed;
    uint32_t plus = bound->registers == 1 ? 0 : which.plus - info->first_register;
    bool is_computed = element.id != 0;

    /* Nothing else keeps a register inside a range whose end the shader never declared. */
    if (info->flags & DXLIFT_RESOURCE_OF_INSTANCE || bound->registers != info->count
            || is_literal(element)) {
        element = index_min(e, index_add(e, element, literal(plus)), bound->registers - 1);
        plus = 0;
    }
    if (bound->pieces) {
        element = element_of_piece(e, bound, element);
    } else {
        element = index_add(e, element, literal(plus + bound->element));
        if (has_heap_base(bound->entry))
            element = index_add(e, heap_base(e, bound->entry), element);
    }
    if (is_computed && has_heap_base(bound->entry) && has_parameter(e, heap_limit_of(bound)))
        return limit_element(e, heap_limit_of(bound), element);
    return element;
}
