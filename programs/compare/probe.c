#define _POSIX_C_SOURCE 200809L
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>

#include "dxlift_text.h"
#include "seed.h"

enum thread_id {
    ID_IN_GROUP_FLATTENED, /* Each name comes before those that it starts with. */
    ID_IN_GROUP,
    ID_IN_DISPATCH,
    ID_OF_GROUP,
    ID_COUNT
};

/* The controls are a row for each thread ID (three offsets and a factor), then rows of factors. */
enum {
    NOISE_ROWS = 251,
    CONTROL_ROWS = ID_COUNT + NOISE_ROWS
};

/* The temps that the probe adds: the IDs, one for each source, and the factor. */
enum {
    FIRST_SOURCE_TEMP = ID_COUNT,
    FACTOR_TEMP = FIRST_SOURCE_TEMP + 3,
    ADDED_TEMPS,
    MAX_TEMPS = 4096,
    CONSTANT_BUFFER_SLOTS = 14,
    /* From model 5.1 on: a range ID and a space that no compiler gives out. */
    CONTROL_RANGE = 9999
};

/* Two floats with these bits clear have an exact product, and those with no fraction an exact
 * reciprocal. Shaders count on that for indices, so such operands get no error. */
enum {
    LOW_FRACTION = 0xfff,
    WHOLE_FRACTION = 0x7fffff
};

/* An error in a source also stands for rounding the result, and for fusing or reordering a sum. */
static const struct rule {
    const char *opcodes;
    unsigned source;
    unsigned tested; /* Bit n: the error applies if operand n has any of `bits`. They are adjacent.
                      */
    uint32_t bits;
} rules[] = {{"mul mad dp2 dp3 dp4 ", 1, 1 << 1 | 1 << 2, LOW_FRACTION},
        {"mad ", 3, 1 << 1 | 1 << 2 | 1 << 3, LOW_FRACTION},
        {"add ", 1, 1 << 1 | 1 << 2, LOW_FRACTION}, {"add ", 2, 1 << 1 | 1 << 2, LOW_FRACTION},
        {"div ", 1, 1 << 2, WHOLE_FRACTION}, {"rcp rsq sqrt exp log ", 1, 1 << 1, WHOLE_FRACTION},
        {"sincos ", 2, 1 << 2, UINT32_MAX}};

static const char *const id_names[ID_COUNT] = {
        "vThreadIDInGroupFlattened", "vThreadIDInGroup", "vThreadID", "vThreadGroupID"};
static const char *const masks[16] = {"x", "x", "y", "xy", "z", "xz", "yz", "xyz", "w", "xw", "yw",
        "xyw", "zw", "xzw", "yzw", "xyzw"};

struct writer {
    FILE *out;
    uint32_t first_temp;
    char declaration[96];
    char controls[24]; /* The buffer as an operand, less the row. */
    uint8_t id_masks[ID_COUNT];
    unsigned sites;
};

static enum thread_id id_at(const char *text)
{
    enum thread_id id = 0;

    while (id < ID_COUNT && !starts_with(text, id_names[id]))
        id++;
    return id;
}

/* Copies text, with the probe's temps in place of thread IDs. */
static void print_span(const struct writer *w, const char *text, const char *end)
{
    while (text < end) {
        enum thread_id id = id_at(text);

        if (id == ID_COUNT) {
            fputc(*text++, w->out);
            continue;
        }
        text += strlen(id_names[id]);
        fprintf(w->out, "r%u%s", w->first_temp + id, *text == '.' ? "" : ".x");
    }
}

static void print_move(const struct writer *w, uint32_t temp, const char *mask, struct span source)
{
    fprintf(w->out, "mov r%u.%s, ", temp, mask);
    print_span(w, source.start, source.start + source.length);
    fputc('\n', w->out);
}

static uint32_t source_temp(const struct writer *w, unsigned operand)
{
    return w->first_temp + FIRST_SOURCE_TEMP + operand - 1;
}

static void print_error(struct writer *w, const struct rule *rule, const char *mask)
{
    uint32_t factor = w->first_temp + FACTOR_TEMP, source = source_temp(w, rule->source);
    unsigned first = rule->tested & 2 ? 1 : 2;
    uint32_t tested = source_temp(w, first);

    for (unsigned i = first + 1; rule->tested >> i; i++) {
        fprintf(w->out, "or r%u.%s, r%u.xyzw, r%u.xyzw\n", factor, mask, tested, source_temp(w, i));
        tested = factor;
    }
    fprintf(w->out, "and r%u.%s, r%u.xyzw, l(%#x, %#x, %#x, %#x)\n", factor, mask, tested,
            rule->bits, rule->bits, rule->bits, rule->bits);
    fprintf(w->out, "movc r%u.%s, r%u.xyzw, %s[%u].xyzw, l(1.0, 1.0, 1.0, 1.0)\n", factor, mask,
            factor, w->controls, ID_COUNT + w->sites++ % NOISE_ROWS);
    fprintf(w->out, "mul r%u.%s, r%u.xyzw, r%u.xyzw\n", source, mask, source, factor);
}

/* The components of its sources that an instruction reads. */
static const char *source_mask(const struct instruction *inst, unsigned first_source)
{
    unsigned mask = 0;

    if (starts_with(inst->opcode, "dp"))
        return masks[(1 << (inst->opcode[2] - '0')) - 1];
    for (unsigned i = 0; i < first_source; i++)
        mask |= strcmp(inst->operands[i].file, "null") ? inst->operands[i].mask : 0;
    return masks[mask];
}

static void print_instruction(struct writer *w, const struct instruction *inst)
{
    unsigned first = strcmp(inst->opcode, "sincos") ? 1 : 2;
    bool rounds = false;

    for (const struct rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        if (!is_among(inst->opcode, rule->opcodes))
            continue;
        for (unsigned i = first; i < inst->operand_count && !rounds; i++)
            print_move(w, source_temp(w, i), source_mask(inst, first), inst->operands[i].text);
        print_error(w, rule, source_mask(inst, first));
        rounds = true;
    }
    print_span(w, inst->line.start,
            rounds ? inst->operands[first].text.start : inst->line.start + inst->line.length);
    for (unsigned i = first; i < inst->operand_count && rounds; i++)
        fprintf(w->out, "%sr%u.xyzw", i > first ? ", " : "", source_temp(w, i));
    fputc('\n', w->out);
}

static void print_prologue(const struct writer *w)
{
    fprintf(w->out, "%s\ndcl_temps %u\n", w->declaration, w->first_temp + ADDED_TEMPS);
    for (enum thread_id id = 0; id < ID_COUNT; id++) {
        bool is_scalar = id == ID_IN_GROUP_FLATTENED;

        if (w->id_masks[id])
            fprintf(w->out, "imad r%u.%s, %s.%s, %s[%u].wwww, %s[%u].xyzx\n", w->first_temp + id,
                    masks[is_scalar ? 15 : w->id_masks[id] & 7], id_names[id],
                    is_scalar ? "xxxx" : "xyzx", w->controls, id, w->controls, id);
    }
}

static void print_probe(struct writer *w, const struct listing *listing)
{
    struct instruction inst;
    bool in_code = false;

    for (const char *cursor = listing->text; read_instruction(&cursor, &inst);) {
        bool is_code = inst.opcode[0] && !starts_with(inst.opcode, "dcl_")
                && !starts_with(inst.opcode + 1, "s_");

        if (!strcmp(inst.opcode, "dcl_input") && id_at(inst.operands[0].text.start) < ID_COUNT)
            w->id_masks[id_at(inst.operands[0].text.start)] = inst.operands[0].mask;
        if (is_code && !in_code)
            print_prologue(w);
        in_code |= is_code;
        if (is_code)
            print_instruction(w, &inst);
        else if (strcmp(inst.opcode, "dcl_temps"))
            fprintf(w->out, "%.*s\n", inst.line.length, inst.line.start);
    }
}

static bool place_controls(const struct dxlift_reflection *reflection, struct writer *w)
{
    uint32_t taken = 0, slot = 0;

    if (reflection->model_major == 5 && reflection->model_minor == 1) {
        snprintf(w->controls, sizeof(w->controls), "CB%d[0]", CONTROL_RANGE);
        snprintf(w->declaration, sizeof(w->declaration),
                "dcl_constantbuffer CB%d[0:0][%d], immediateIndexed, space=%d", CONTROL_RANGE,
                CONTROL_ROWS, CONTROL_RANGE);
        return true;
    }
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        if (reflection->resources[i].resource_class == DXLIFT_CLASS_CBV)
            taken |= 1u << reflection->resources[i].first_register % 32;
    }
    while (slot < CONSTANT_BUFFER_SLOTS && taken >> slot & 1)
        slot++;
    snprintf(w->controls, sizeof(w->controls), "cb%u", slot);
    snprintf(w->declaration, sizeof(w->declaration),
            "dcl_constantbuffer cb%u[%d], immediateIndexed", slot, CONTROL_ROWS);
    return slot < CONSTANT_BUFFER_SLOTS;
}

static bool assemble(struct gpu *gpu, const char *text, size_t size, struct shader *shader)
{
    struct dxlift_text_result result;
    const void *dxbc;

    if (dxlift_assemble(text, size, NULL, &result))
        return gpu_fail(gpu, "line %u: %s", result.line, result.message);
    size = result.size;
    dxbc = memcpy(gpu_allocate(gpu, size), result.data, size);
    dxlift_text_free(&result);
    return shader_open(gpu, dxbc, size, shader);
}

bool probe_create(struct gpu *gpu, const struct settings *settings, const struct listing *listing,
        const struct scene *scene, struct probe *probe)
{
    struct writer w = {.first_temp = listing->temp_count};
    struct translation translation;
    struct shader shader;
    char *text = NULL;
    size_t size = 0;

    if (!place_controls(scene->reflection, &w) || w.first_temp + ADDED_TEMPS > MAX_TEMPS)
        return false;
    w.out = open_memstream(&text, &size);
    if (w.out)
        print_probe(&w, listing);
    if (!w.out || fclose(w.out))
        gpu_fail(gpu, "out of memory");
    gpu_defer(gpu, free, text);
    probe->controls = buffer_create(gpu, NULL, 16 * CONTROL_ROWS);
    /* The reference translates it, so that a fault of dxlift's cannot widen its own margin. */
    return gpu_ok(gpu) && assemble(gpu, text, size, &shader)
            && translate(gpu, settings, REFERENCE, &shader, &translation)
            && pipeline_create(gpu, scene, &translation, &probe->controls, &probe->pipeline);
}

bool probe_run(struct gpu *gpu, const struct probe *probe, bool backwards, uint32_t noise,
        unsigned noise_bits)
{
    const struct scene *scene = probe->pipeline.scene;
    const uint32_t *size = scene->reflection->thread_group;
    uint32_t rows[CONTROL_ROWS][4] = {{0}};

    for (unsigned axis = 0; axis < 3 && backwards; axis++) {
        rows[ID_IN_GROUP_FLATTENED][axis] = size[0] * size[1] * size[2] - 1;
        rows[ID_IN_GROUP][axis] = size[axis] - 1;
        rows[ID_IN_DISPATCH][axis] = size[axis] * scene->groups[axis] - 1;
        rows[ID_OF_GROUP][axis] = scene->groups[axis] - 1;
    }
    for (enum thread_id id = 0; id < ID_COUNT; id++)
        rows[id][3] = backwards ? UINT32_MAX : 1;
    for (uint32_t i = 0; i < 4 * NOISE_ROWS; i++)
        rows[ID_COUNT + i / 4][i % 4] =
                as_bits(noise ? noise_factor(mix(noise, i), noise_bits) : 1);
    memcpy(probe->controls.buffer->data, rows, sizeof(rows));
    return pipeline_run(gpu, &probe->pipeline, 0, noise_bits);
}
