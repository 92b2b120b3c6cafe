#include "spirv/module.h"

enum {
    MODULE_HEADER_WORDS = 5,
    GENERATOR_UNREGISTERED = 0,
};

static const char glsl_import_name[] = "GLSL.std.450";

bool spv_check_ids(const struct spv *b)
{
    return b->last_id < SPV_MAX_ID
            || diag_fail(b->arena->diag, DXLIFT_ERROR_LIMIT, 0,
                    "the module needs more than SPIR-V's limit of %d ids", SPV_MAX_ID);
}

static size_t entry_point_size(const struct spv *b, const struct spv_entry_point *entry)
{
    return 3 + spv_string_size(entry->name) + spv_section_size(&b->sections[SECTION_INTERFACE]);
}

size_t spv_module_size(const struct spv *b, const struct spv_entry_point *entry)
{
    size_t size = MODULE_HEADER_WORDS + 2 * (size_t)b->capability_count + 3;

    if (b->arena->diag->result != DXLIFT_OK || !spv_check_ids(b))
        return 0;
    if (b->variable_count > SPV_MAX_WORDS || entry_point_size(b, entry) > SPV_MAX_WORDS) {
        diag_fail(b->arena->diag, DXLIFT_ERROR_LIMIT, 0,
                "the module's %u variables are more than SPIR-V allows", b->variable_count);
        return 0;
    }
    if (b->glsl)
        size += 2 + spv_string_size(glsl_import_name);
    UNROLLED
    for (unsigned i = 0; i < SECTION_COUNT; i++)
        size += i == SECTION_INTERFACE ? entry_point_size(b, entry)
                                       : spv_section_size(&b->sections[i]);
    return size;
}

static ALWAYS_INLINE uint32_t *copy_section(uint32_t *words, const struct spv_section *section)
{
    const struct spv_chunk *chunk = section->first;
    size_t count = (size_t)(section->at - section->last->words);

    for (; UNLIKELY(chunk->next); words += chunk->count, chunk = chunk->next)
        memcpy(words, chunk->words, 4 * chunk->count);
    if (count)
        memcpy(words, chunk->words, 4 * count);
    return words + count;
}

static uint32_t *put_words(uint32_t *words, const uint32_t *source, size_t count)
{
    memcpy(words, source, 4 * count);
    return words + count;
}

void spv_module_write(const struct spv *b, const struct spv_entry_point *entry, uint32_t *words)
{
    words = put_words(
            words, WORDS(SpvMagicNumber, b->version, GENERATOR_UNREGISTERED, b->last_id + 1, 0));
    for (uint32_t i = 0; i < b->capability_count; i++)
        words = put_words(words, WORDS(spv_head(SpvOpCapability, 2), b->capabilities[i]));
    words = copy_section(words, &b->sections[SECTION_EXTENSIONS]);
    if (b->glsl) {
        size_t size = 2 + spv_string_size(glsl_import_name);

        words = put_words(words, WORDS(spv_head(SpvOpExtInstImport, size), b->glsl));
        words = spv_put_string(words, glsl_import_name);
    }
    words = put_words(
            words, WORDS(spv_head(SpvOpMemoryModel, 3), entry->addressing, entry->memory));
    words = put_words(words,
            WORDS(spv_head(SpvOpEntryPoint, entry_point_size(b, entry)), entry->model,
                    entry->function));
    words = spv_put_string(words, entry->name);
    UNROLLED
    for (unsigned i = SECTION_INTERFACE; i < SECTION_COUNT; i++)
        words = copy_section(words, &b->sections[i]);
}
