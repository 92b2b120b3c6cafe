#include "dxbc/linkage.h"

/* The words of the header. Offsets count from the start of the chunk. */
enum {
    IFCE_INSTANCE_COUNT,
    IFCE_TYPE_COUNT,
    IFCE_INTERFACE_COUNT,
    IFCE_SLOT_COUNT,
    IFCE_INSTANCES,
    IFCE_TYPES,
    IFCE_INTERFACES,
    IFCE_HEADER_WORDS
};

enum {
    CLASS_TYPE_SIZE = 12,
    CLASS_INSTANCE_SIZE = 16,
    INTERFACE_SIZE = 16,
    MAX_CLASS_NAME_LENGTH = 1024,
};

struct linkage_reader {
    const struct chunk *chunk;
    struct arena *arena;
    uint32_t header[IFCE_HEADER_WORDS];
    struct dxlift_class_linkage linkage;
};

static uint32_t read_u16(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static uint32_t read_base(const uint8_t *bytes)
{
    return read_u16(bytes) == UINT16_MAX ? DXLIFT_NONE : read_u16(bytes);
}

/* These two give NULL for what does not lie in the chunk. */
static const uint8_t *find_records(
        const struct chunk *chunk, uint32_t offset, uint32_t count, uint32_t record_size)
{
    if (!count)
        return chunk->data;
    return offset + (uint64_t)count * record_size <= chunk->size ? chunk->data + offset : NULL;
}

static const char *find_class_name(const struct chunk *chunk, uint32_t offset)
{
    if (offset >= chunk->size
            || !memchr(chunk->data + offset, 0,
                    min_u32(chunk->size - offset, MAX_CLASS_NAME_LENGTH + 1)))
        return NULL;
    return (const char *)chunk->data + offset;
}

static bool read_class_types(struct linkage_reader *r)
{
    uint32_t count = r->header[IFCE_TYPE_COUNT];
    const uint8_t *at = find_records(r->chunk, r->header[IFCE_TYPES], count, CLASS_TYPE_SIZE);
    struct dxlift_class_type *types = at ? arena_alloc(r->arena, count * sizeof(*types)) : NULL;

    /* A type's id is its index: FXC leaves the field for it 0. */
    for (uint32_t i = 0; types && i < count; i++, at += CLASS_TYPE_SIZE) {
        types[i] = (struct dxlift_class_type){.name = find_class_name(r->chunk, read_u32(at)),
                .constant_vectors = read_u16(at + 6),
                .textures = read_u16(at + 8),
                .samplers = read_u16(at + 10)};
        if (!types[i].name)
            return false;
    }
    r->linkage.types = types;
    r->linkage.type_count = count;
    return types != NULL;
}

static bool read_class_instances(struct linkage_reader *r)
{
    uint32_t count = r->header[IFCE_INSTANCE_COUNT];
    const uint8_t *at =
            find_records(r->chunk, r->header[IFCE_INSTANCES], count, CLASS_INSTANCE_SIZE);
    struct dxlift_class_instance *list = at ? arena_alloc(r->arena, count * sizeof(*list)) : NULL;

    for (uint32_t i = 0; list && i < count; i++, at += CLASS_INSTANCE_SIZE) {
        list[i] = (struct dxlift_class_instance){.name = find_class_name(r->chunk, read_u32(at)),
                .type = read_u16(at + 4),
                .element_count = read_u16(at + 6),
                .constant_buffer = read_base(at + 8),
                .constant_offset = read_base(at + 10),
                .texture = read_base(at + 12),
                .sampler = read_base(at + 14)};
        if (!list[i].name || list[i].type >= r->linkage.type_count)
            return false;
    }
    r->linkage.instances = list;
    r->linkage.instance_count = count;
    return list != NULL;
}

static const struct dxlift_function_table *read_function_tables(
        const struct linkage_reader *r, const uint8_t *record, uint32_t count)
{
    const uint8_t *types = find_records(r->chunk, read_u32(record + 8), count, 2);
    const uint8_t *numbers = find_records(r->chunk, read_u32(record + 12), count, 4);
    struct dxlift_function_table *tables =
            types && numbers ? arena_alloc(r->arena, count * sizeof(*tables)) : NULL;

    for (size_t i = 0; tables && i < count; i++) {
        tables[i] =
                (struct dxlift_function_table){read_u16(types + 2 * i), read_u32(numbers + 4 * i)};
        if (tables[i].type >= r->linkage.type_count)
            return NULL;
    }
    return tables;
}

static bool read_interfaces(struct linkage_reader *r, uint32_t slot_count)
{
    uint32_t count = r->header[IFCE_INTERFACE_COUNT], slot = 0;
    const uint8_t *at = find_records(r->chunk, r->header[IFCE_INTERFACES], count, INTERFACE_SIZE);
    struct dxlift_interface *list = at ? arena_alloc(r->arena, count * sizeof(*list)) : NULL;
    /* Interfaces that all point to one long list would cost the square of the chunk's size. */
    uint32_t tables_left = r->chunk->size / 2;

    for (uint32_t i = 0; list && i < count; i++, at += INTERFACE_SIZE) {
        list[i] = (struct dxlift_interface){
                .table_count = read_u32(at + 4), .first_slot = slot, .slot_count = read_u32(at)};
        if (list[i].table_count > tables_left || list[i].slot_count > slot_count - slot)
            return false;
        tables_left -= list[i].table_count;
        slot += list[i].slot_count;
        list[i].tables = read_function_tables(r, at, list[i].table_count);
        if (!list[i].tables)
            return false;
    }
    r->linkage.interfaces = list;
    r->linkage.interface_count = count;
    return list != NULL;
}

void linkage_parse(
        const struct chunk *chunk, struct arena *arena, struct dxlift_class_linkage *linkage)
{
    struct linkage_reader r = {.chunk = chunk, .arena = arena};
    bool has_header = chunk->size >= sizeof(r.header);

    for (size_t i = 0; has_header && i < IFCE_HEADER_WORDS; i++)
        r.header[i] = read_u32(chunk->data + 4 * i);
    if (has_header && read_class_types(&r) && read_class_instances(&r)
            && read_interfaces(&r, r.header[IFCE_SLOT_COUNT]))
        *linkage = r.linkage;
    else
        diag_warn(arena->diag, DXLIFT_WARNING_DAMAGED_CLASSES);
}
