/* The public calls that translate: they check their arguments, run the steps and own the memory. */
#include "analysis/analysis.h"
#include "analysis/reflect.h"
#include "emit/stage/module.h"
#include "options/key.h"
#include "options/options.h"
#include "scan/scan.h"
#include "source_hash.h"

/* The bytes that each step takes at the start, and for each byte of the program. A guess that is
 * too small costs another allocation. */
enum {
    SCAN_BASE = 3 << 10,
    SCAN_PER_BYTE = 7,
    EMIT_BASE = 12 << 10,
    EMIT_PER_BYTE = 7,
    LARGEST_GUESSED_PROGRAM = 1 << 20,
};

struct dxlift_shader {
    struct shader shader;
    struct arena arena; /* It holds this struct too. */
};

static const struct dxlift_options default_options;
static const struct dxlift_options unchecked = {.switches = DXLIFT_SWITCH_SKIP_CHECKSUM};

static size_t guess_memory(const struct container *container, size_t base, size_t per_byte)
{
    return base + per_byte * min_u32(container->code.size, LARGEST_GUESSED_PROGRAM);
}

static void begin_module(struct dxlift_module *module, struct diag *diag)
{
    memset(module, 0, sizeof(*module));
    diag_init(diag, module->message);
}

static enum dxlift_result end_module(struct dxlift_module *module, struct arena *arena)
{
    module->allocator = arena->allocator;
    module->offset = arena->diag->offset;
    module->warnings = arena->diag->warnings;
    arena_release(arena);
    return arena->diag->result;
}

static bool translate_scanned(const struct shader *shader, const struct dxlift_options *options,
        struct arena *arena, struct dxlift_module *module)
{
    if (!options)
        return emit_module(shader, &default_options, arena, module);
    return check_options(options, &shader->info, arena->diag)
            && emit_module(shader, options, arena, module);
}

/* Stream output can be made from an output signature alone, which then stands for a vertex shader
 * that does nothing. */
static void supply_program(struct container *container, const struct dxlift_options *options)
{
    static const uint8_t empty_vs_5_0[] = {0x50, 0, DXLIFT_STAGE_VERTEX, 0, 2, 0, 0, 0};

    if (container->code.data || !container->outputs.data || !options
            || !options->pass_through_primitive)
        return;
    container->code = (struct chunk){.data = empty_vs_5_0, .size = sizeof(empty_vs_5_0)};
    container->inputs = (struct chunk){0};
}

enum dxlift_result dxlift_translate(const void *dxbc, size_t size,
        const struct dxlift_options *options, struct dxlift_module *module)
{
    struct container container;
    struct shader shader;
    struct arena arena;
    struct diag diag;

    if (!module)
        return DXLIFT_ERROR_INVALID_ARGUMENT;
    begin_module(module, &diag);
    if (arena_init(&arena, options, 0, &diag)
            && container_parse(&container, dxbc, size, options, &diag)) {
        supply_program(&container, options);
        arena.block_size =
                guess_memory(&container, SCAN_BASE + EMIT_BASE, SCAN_PER_BYTE + EMIT_PER_BYTE);
        if (scan_shader(&shader, &container, &arena) && analyse_shader(&shader, &arena))
            translate_scanned(&shader, options, &arena, module);
    }
    return end_module(module, &arena);
}

void dxlift_module_free(struct dxlift_module *module)
{
    if (!module || !module->code)
        return;
    module->allocator.release(module->allocator.user, module->code);
    memset(module, 0, sizeof(*module));
}

static struct dxlift_shader *parse_copy(const struct container *original, struct arena *arena)
{
    struct dxlift_shader *shader;
    struct container container;
    void *copy;

    arena->block_size =
            guess_memory(original, SCAN_BASE + sizeof(*shader), SCAN_PER_BYTE) + original->size;
    shader = arena_alloc(arena, sizeof(*shader));
    copy = shader ? arena_alloc(arena, original->size) : NULL;
    if (!copy)
        return NULL;
    memcpy(copy, original->data, original->size);
    if (!container_parse(&container, copy, original->size, &unchecked, arena->diag)
            || !scan_shader(&shader->shader, &container, arena)
            || !analyse_shader(&shader->shader, arena) || !reflect_shader(&shader->shader, arena))
        return NULL;
    shader->shader.info.warnings = arena->diag->warnings;
    shader->arena = *arena;
    shader->arena.diag = NULL;
    return shader;
}

enum dxlift_result dxlift_shader_parse(const void *dxbc, size_t size,
        const struct dxlift_options *options, struct dxlift_shader **shader,
        struct dxlift_error *error)
{
    struct container container;
    struct arena arena;
    struct diag diag;

    diag_start(&diag, error);
    if (!shader) {
        diag_fail(&diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0, "the place for the shader is NULL");
        return diag_finish(&diag, error);
    }
    *shader = NULL;
    if (arena_init(&arena, options, 0, &diag)
            && container_parse(&container, dxbc, size, options, &diag))
        *shader = parse_copy(&container, &arena);
    if (!*shader)
        arena_release(&arena);
    return diag_finish(&diag, error);
}

const struct dxlift_reflection *dxlift_shader_reflect(const struct dxlift_shader *shader)
{
    return shader ? &shader->shader.info : NULL;
}

enum dxlift_result dxlift_shader_translate(const struct dxlift_shader *shader,
        const struct dxlift_options *options, struct dxlift_module *module)
{
    struct arena arena;
    struct diag diag;

    if (!module)
        return DXLIFT_ERROR_INVALID_ARGUMENT;
    begin_module(module, &diag);
    if (!arena_init(&arena, options, 0, &diag))
        return end_module(module, &arena);
    if (shader) {
        size_t code_size = min_u32(4 * shader->shader.program.token_count, LARGEST_GUESSED_PROGRAM);

        diag.warnings = shader->shader.info.warnings;
        arena.block_size = EMIT_BASE + EMIT_PER_BYTE * code_size;
        translate_scanned(&shader->shader, options, &arena, module);
    } else {
        diag_fail(&diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0, "the shader is NULL");
    }
    return end_module(module, &arena);
}

void dxlift_shader_free(struct dxlift_shader *shader)
{
    struct arena arena;

    if (!shader)
        return;
    arena = shader->arena;
    arena_release(&arena);
}

uint64_t dxlift_cache_version(void)
{
    return SOURCE_HASH;
}

enum dxlift_result dxlift_cache_key(const void *dxbc, size_t size,
        const struct dxlift_options *options, struct dxlift_key *key, struct dxlift_error *error)
{
    struct container container = {0};
    struct diag diag;

    diag_start(&diag, error);
    if (!key) {
        diag_fail(&diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0, "the place for the key is NULL");
        return diag_finish(&diag, error);
    }
    memset(key, 0, sizeof(*key));
    if ((!dxbc && !size) || container_parse(&container, dxbc, size, &unchecked, &diag))
        make_key(SOURCE_HASH, &container, options ? options : &default_options, key, &diag);
    return diag_finish(&diag, error);
}
