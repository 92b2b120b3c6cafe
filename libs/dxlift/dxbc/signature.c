#include "dxbc/signature.h"

/* A name that starts before the result is known to end in time: the chunk is short, and has a NUL
 * in its last word. */
static uint32_t safe_name_limit(const struct chunk *chunk)
{
    uint32_t last_word = read_u32(chunk->data + chunk->size - 4);
    bool has_nul = ((last_word - 0x01010101u) & ~last_word & 0x80808080u) != 0;

    return has_nul && chunk->size <= MAX_SEMANTIC_LENGTH ? chunk->size - 3 : 0;
}

static bool read_semantic(const struct chunk *chunk, uint32_t at, uint32_t limit,
        const char **semantic, struct diag *diag)
{
    uint32_t offset = read_u32(chunk->data + at);

    if (UNLIKELY(offset >= limit)
            && (offset >= chunk->size
                    || !memchr(chunk->data + offset, 0,
                            min_u32(chunk->size - offset, MAX_SEMANTIC_LENGTH + 1))))
        return diag_fail(diag, DXLIFT_ERROR_INVALID_CONTAINER, chunk->offset + at,
                "a semantic name lies outside its signature or is over %d bytes long",
                MAX_SEMANTIC_LENGTH);
    *semantic = (const char *)chunk->data + offset;
    return true;
}

bool signature_parse(const struct chunk *chunk, struct arena *arena,
        struct dxlift_signature_element **elements, uint32_t *count)
{
    bool has_precision = chunk->tag >> 24 == '1';
    bool has_stream = has_precision || chunk->tag >> 24 == '5';
    uint32_t stride = 24 + 4 * has_stream + 4 * has_precision;
    uint32_t stated, at, name_limit;

    *elements = NULL;
    *count = 0;
    if (!chunk->data || !chunk->size)
        return true;
    if (chunk->size < 8)
        return diag_fail(arena->diag, DXLIFT_ERROR_INVALID_CONTAINER, chunk->offset,
                "a signature ends inside its header");
    stated = read_u32(chunk->data);
    at = read_u32(chunk->data + 4);
    if (!stated)
        return true;
    if (at > chunk->size || stated > (chunk->size - at) / stride)
        return diag_fail(arena->diag, DXLIFT_ERROR_INVALID_CONTAINER, chunk->offset,
                "%u elements do not fit in their signature", stated);
    if (stated > MAX_SIGNATURE_ELEMENTS)
        return diag_fail(arena->diag, DXLIFT_ERROR_LIMIT, chunk->offset,
                "a signature has %u elements; the limit is %d", stated, MAX_SIGNATURE_ELEMENTS);

    *elements = arena_alloc(arena, stated * sizeof(**elements));
    if (!*elements)
        return false;
    name_limit = safe_name_limit(chunk);
    for (uint32_t i = 0; i < stated; i++, at += stride) {
        uint32_t name_at = at + 4 * has_stream;
        const uint8_t *fields = chunk->data + name_at;
        struct dxlift_signature_element *element = &(*elements)[i];

        *element = (struct dxlift_signature_element){
                .stream = has_stream ? read_u32(chunk->data + at) : 0,
                .semantic_index = read_u32(fields + 4),
                .system_value = read_u32(fields + 8),
                .component_type = read_u32(fields + 12),
                .reg = read_u32(fields + 16),
                .mask = fields[20],
                .used_mask = fields[21],
                .min_precision = has_precision ? fields[24] : 0};
        if (!read_semantic(chunk, name_at, name_limit, &element->semantic, arena->diag))
            return false;
    }
    *count = stated;
    return true;
}

enum dxlift_system_value pixel_output_system_value(const char *semantic)
{
    static const struct {
        char name[24];
        enum dxlift_system_value value;
    } outputs[] = {
            {"sv_target", DXLIFT_SV_TARGET},
            {"sv_depth", DXLIFT_SV_DEPTH},
            {"sv_coverage", DXLIFT_SV_COVERAGE},
            {"sv_depthgreaterequal", DXLIFT_SV_DEPTH_GREATER_EQUAL},
            {"sv_depthlessequal", DXLIFT_SV_DEPTH_LESS_EQUAL},
            {"sv_stencilref", DXLIFT_SV_STENCIL_REF},
    };

    if (strcmp(semantic, "SV_Target") == 0)
        return DXLIFT_SV_TARGET;
    for (size_t i = 0; i < ARRAY_SIZE(outputs); i++) {
        if (equal_without_case(semantic, outputs[i].name))
            return outputs[i].value;
    }
    return DXLIFT_SV_NONE;
}
