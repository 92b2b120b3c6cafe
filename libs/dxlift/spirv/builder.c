#include "spirv/builder.h"

static size_t chunk_size(size_t capacity)
{
    return sizeof(struct spv_chunk) + 4 * ((capacity + SPV_SHORT_WORDS + 1) & ~(size_t)1);
}

static void open_chunk(struct spv_section *section, struct spv_chunk *chunk, size_t capacity)
{
    chunk->next = NULL;
    section->last = chunk;
    section->at = chunk->words;
    section->limit = chunk->words + capacity;
}

bool spv_init(struct spv *b, struct arena *arena, uint32_t version, uint32_t token_count)
{
    /* A large module grows in steps instead, so that a wrong guess wastes little. */
    size_t tokens = min_u32(token_count, 1 << 16);
    const size_t capacities[SECTION_COUNT] = {[SECTION_EXTENSIONS] = 16,
            [SECTION_INTERFACE] = 32,
            [SECTION_MODES] = 16,
            [SECTION_DECORATIONS] = 192 + tokens / 4,
            [SECTION_GLOBALS] = 384 + tokens / 4,
            [SECTION_CODE] = 256 + 2 * tokens};

    b->last_id = b->block = b->glsl = b->void_type = b->variable_count = b->capability_count = 0;
    b->version = version;
    b->arena = arena;
    memset(b->types, 0, sizeof(b->types));
    b->known = map_make(arena, tokens < 256 ? 7 : tokens < 1024 ? 8 : tokens < 4096 ? 9 : 10);
    UNROLLED
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        struct spv_section *section = &b->sections[i];

        section->first = arena_alloc(arena, chunk_size(capacities[i]));
        if (!section->first)
            return false;
        section->closed = 0;
        open_chunk(section, section->first, capacities[i]);
    }
    return map_grow(&b->known);
}

/* On failure, the section writes to the sink from then on. */
static bool add_chunk(struct spv *b, struct spv_section *section, size_t least)
{
    if (b->arena->diag->result == DXLIFT_OK) {
        size_t size = spv_section_size(section);
        size_t capacity = 256 + size / 4 < least ? least : 256 + size / 4;
        struct spv_chunk *chunk = arena_alloc(b->arena, chunk_size(capacity));

        if (chunk) {
            section->last->count = size - section->closed;
            section->last->next = chunk;
            section->closed = size;
            open_chunk(section, chunk, capacity);
            return true;
        }
    }
    section->at = section->limit = b->sink;
    return false;
}

uint32_t spv_next_chunk(struct spv *b, enum spv_section_name name, uint32_t id)
{
    add_chunk(b, &b->sections[name], 0);
    return id;
}

uint32_t *spv_reserve_long(struct spv *b, enum spv_section_name name, size_t count)
{
    struct spv_section *section = &b->sections[name];

    if ((size_t)(section->limit - section->at) < count && !add_chunk(b, section, count))
        return NULL;
    section->at += count;
    return section->at - count;
}

void spv_append(
        struct spv *b, enum spv_section_name name, SpvOp op, const uint32_t *operands, size_t count)
{
    spv_write(b, name, op, operands, count);
}

size_t spv_string_size(const char *text)
{
    return strlen(text) / 4 + 1;
}

uint32_t *spv_put_string(uint32_t *words, const char *text)
{
    size_t length = strlen(text);
    uint32_t last = 0;

    for (; length >= 4; length -= 4, text += 4)
        *words++ = read_u32((const uint8_t *)text);
    while (length--)
        last = last << 8 | (uint8_t)text[length];
    *words = last;
    return words + 1;
}

void spv_capability(struct spv *b, SpvCapability capability)
{
    b->capabilities[b->capability_count++] = capability;
}

void spv_extension(struct spv *b, const char *name)
{
    size_t count = 1 + spv_string_size(name);
    uint32_t *words = spv_reserve_long(b, SECTION_EXTENSIONS, count);

    if (!words)
        return;
    words[0] = spv_head(SpvOpExtension, count);
    spv_put_string(words + 1, name);
}

void spv_name(struct spv *b, uint32_t id, const char *name)
{
    size_t count = 2 + spv_string_size(name);
    uint32_t *words = spv_reserve_long(b, SECTION_NAMES, count);

    if (!words)
        return;
    words[0] = spv_head(SpvOpName, count);
    words[1] = id;
    spv_put_string(words + 2, name);
}

NO_INLINE void spv_label(struct spv *b, uint32_t label)
{
    ASSERT(b->arena->diag->result != DXLIFT_OK || !b->block);
    spv_write(b, SECTION_CODE, SpvOpLabel, WORDS(label));
    b->block = label;
}

NO_INLINE void spv_branch(struct spv *b, uint32_t label)
{
    spv_write(b, SECTION_CODE, SpvOpBranch, WORDS(label));
    b->block = 0;
}

NO_INLINE void spv_branch_if(struct spv *b, uint32_t condition, uint32_t yes, uint32_t no)
{
    SPV_DO(b, SpvOpBranchConditional, condition, yes, no);
    b->block = 0;
}

uint32_t spv_open_phi(struct spv *b, uint32_t type, uint32_t entry_value, uint32_t entry_block,
        uint32_t back_block, uint32_t **back_value)
{
    const uint32_t phi[] = {
            spv_head(SpvOpPhi, 7), type, spv_id(b), entry_value, entry_block, 0, back_block};
    uint32_t *words = spv_room(b, SECTION_CODE);

    memcpy(words, phi, sizeof(phi));
    *back_value = &words[5];
    return spv_keep(b, SECTION_CODE, ARRAY_SIZE(phi), phi[2]);
}

NO_INLINE void spv_terminate(struct spv *b, SpvOp op)
{
    spv_write(b, SECTION_CODE, op, NULL, 0);
    b->block = 0;
}
