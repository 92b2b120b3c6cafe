#include "spirv/builder.h"

void spv_init(struct spv *b, struct arena *arena, uint32_t version, uint32_t token_count)
{
    /* A large module grows in steps instead, so that a wrong guess wastes little. */
    size_t tokens = min_u32(token_count, 1 << 16);

    memset(b, 0, offsetof(struct spv, capabilities));
    b->arena = arena;
    b->version = version;
    b->known = map_make(arena, tokens < 256 ? 64 : tokens < 2048 ? 256 : 512);
    b->sections[SECTION_EXTENSIONS].first_capacity = 32;
    b->sections[SECTION_INTERFACE].first_capacity = 32;
    b->sections[SECTION_MODES].first_capacity = 32;
    b->sections[SECTION_NAMES].first_capacity = 128;
    b->sections[SECTION_DECORATIONS].first_capacity = 192 + tokens / 4;
    b->sections[SECTION_GLOBALS].first_capacity = 384 + tokens / 4;
    b->sections[SECTION_CODE].first_capacity = 256 + 2 * tokens;
}

size_t spv_section_size(const struct spv_section *section)
{
    return section->last ? section->closed + (size_t)(section->at - section->last->words) : 0;
}

uint32_t *spv_reserve_long(struct spv *b, enum spv_section_name name, size_t count)
{
    struct spv_section *section = &b->sections[name];

    if (section->left < count) {
        size_t size = spv_section_size(section);
        size_t capacity = section->last ? 256 + size / 4 : section->first_capacity;
        struct spv_chunk *chunk;

        if (b->arena->diag->result != DXLIFT_OK)
            return NULL;
        if (capacity < count)
            capacity = count;
        chunk = arena_alloc(b->arena, sizeof(*chunk) + 4 * capacity);
        if (!chunk)
            return NULL;
        chunk->next = NULL;
        if (section->last) {
            section->last->count = size - section->closed;
            section->last->next = chunk;
        } else {
            section->first = chunk;
        }
        section->last = chunk;
        section->closed = size;
        section->at = chunk->words;
        section->left = capacity;
    }
    section->at += count;
    section->left -= count;
    return section->at - count;
}

size_t spv_string_size(const char *text)
{
    return strlen(text) / 4 + 1;
}

uint32_t *spv_put_string(uint32_t *words, const char *text)
{
    size_t size = spv_string_size(text);

    memset(words, 0, 4 * size);
    for (size_t i = 0; text[i]; i++)
        words[i / 4] |= (uint32_t)(uint8_t)text[i] << i % 4 * 8;
    return words + size;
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

void spv_label(struct spv *b, uint32_t label)
{
    SPV_DO(b, SpvOpLabel, label);
    b->block = label;
}

void spv_branch(struct spv *b, uint32_t label)
{
    SPV_DO(b, SpvOpBranch, label);
    b->block = 0;
}

void spv_branch_if(struct spv *b, uint32_t condition, uint32_t yes, uint32_t no)
{
    SPV_DO(b, SpvOpBranchConditional, condition, yes, no);
    b->block = 0;
}

uint32_t spv_open_phi(struct spv *b, uint32_t type, uint32_t entry_value, uint32_t entry_block,
        uint32_t back_block, uint32_t **back_value)
{
    const uint32_t phi[] = {
            spv_head(SpvOpPhi, 7), type, spv_id(b), entry_value, entry_block, 0, back_block};
    uint32_t *words = spv_reserve(b, SECTION_CODE, ARRAY_SIZE(phi));

    memcpy(words, phi, sizeof(phi));
    *back_value = &words[5];
    return phi[2];
}

void spv_terminate(struct spv *b, SpvOp op)
{
    spv_write(b, SECTION_CODE, op, NULL, 0);
    b->block = 0;
}
