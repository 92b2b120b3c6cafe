#define _POSIX_C_SOURCE 200809L
#include "partner.h"

#include <stdio.h>
#include <stdlib.h>

#include "harness/glsl.h"

enum scalar {
    SCALAR_UINT,
    SCALAR_INT,
    SCALAR_FLOAT
};

/* A variable that has a location. */
struct varying {
    uint32_t id;
    uint32_t location;
    uint32_t component;
    uint32_t width;
    uint32_t length; /* Of an array, or 0. */
    enum scalar scalar;
};

/* The text of a partner as it grows. */
struct source {
    FILE *out;
    char *text;
    size_t size;
    bool records;
};

static const char *const type_names[][4] = {{"uint", "uvec2", "uvec3", "uvec4"},
        {"int", "ivec2", "ivec3", "ivec4"}, {"float", "vec2", "vec3", "vec4"}};
static const char *const to_bits[] = {"uint", "uint", "floatBitsToUint"};
static const char *const from_bits[] = {"uint", "int", "uintBitsToFloat"};

static bool read_varying(const struct spirv_module *module, const uint32_t *variable,
        SpvStorageClass storage_class, struct varying *varying)
{
    const uint32_t *location, *component, *type;

    if (spirv_opcode(variable) != SpvOpVariable || variable[3] != (uint32_t)storage_class)
        return false;
    location = spirv_decoration(module, variable[2], SpvDecorationLocation);
    component = spirv_decoration(module, variable[2], SpvDecorationComponent);
    if (!location)
        return false;
    *varying = (struct varying){variable[2], location[3], component ? component[3] : 0, .width = 1};
    type = module->definitions[module->definitions[variable[1]][3]];
    if (spirv_opcode(type) == SpvOpTypeArray) {
        varying->length = module->definitions[type[3]][3];
        type = module->definitions[type[2]];
    }
    if (spirv_opcode(type) == SpvOpTypeVector) {
        varying->width = type[3];
        type = module->definitions[type[2]];
    }
    if (spirv_opcode(type) == SpvOpTypeFloat)
        varying->scalar = SCALAR_FLOAT;
    else
        varying->scalar = type[3] ? SCALAR_INT : SCALAR_UINT;
    return varying->width <= 4 && varying->location + varying->length <= INTERFACE_REGISTERS;
}

static void declare_varying(const struct source *source, const struct varying *v)
{
    fprintf(source->out, "layout(location = %u, component = %u) %s %s v%u%s", v->location,
            v->component, source->records ? "in" : "out", type_names[v->scalar][v->width - 1],
            v->id, source->records ? "[]" : "");
    fprintf(source->out, v->length ? "[%u];\n" : ";\n", v->length);
}

static void move_varying(const struct source *source, const struct varying *v)
{
    for (uint32_t i = 0; i < at_least_one(v->length) * v->width; i++) {
        uint32_t element = i / v->width, c = i % v->width;
        char name[32];

        snprintf(name, sizeof(name), v->length ? "v%u%s[%u]" : "v%u%s", v->id,
                source->records ? "[0]" : "", element);
        if (source->records)
            fprintf(source->out, "WORD(%u, %u) = %s(%s.%c);\n", v->location + element,
                    v->component + c, to_bits[v->scalar], name, "xyzw"[c]);
        else
            fprintf(source->out, "%s.%c = %s(WORD(%u, %u));\n", name, "xyzw"[c],
                    from_bits[v->scalar], v -> location + element, v -> component + c);
    }
}

static void for_each_varying(const struct source *source, const struct spirv_module *module,
        void (*print)(const struct source *, const struct varying *))
{
    for (const uint32_t *i = module->first; i < module->end; i = spirv_next(i)) {
        struct varying varying;

        if (read_varying(module, i, source->records ? SpvStorageClassOutput : SpvStorageClassInput,
                    &varying))
            print(source, &varying);
    }
}

/* The clip or the cull distances of a signature, in the order of their registers. */
struct distances {
    const char *name;
    uint32_t words[4 * INTERFACE_REGISTERS]; /* 4 * register + component */
    unsigned count;
    /* Some translators fill the array in the order of the semantic indices, and here that is
     * another one. Both clip alike. */
    bool is_ambiguous;
};

static struct distances find_distances(const struct dxlift_signature *signature, uint32_t kind)
{
    struct distances found = {
            .name = kind == DXLIFT_SV_CLIP_DISTANCE ? "gl_ClipDistance" : "gl_CullDistance"};
    uint32_t last_index = 0;

    for (uint32_t word = 0; word < COUNT_OF(found.words); word++) {
        for (uint32_t i = 0; i < signature->count; i++) {
            const struct dxlift_signature_element *e = &signature->elements[i];

            if (e->system_value == kind && e->reg == word / 4 && e->mask >> word % 4 & 1) {
                found.words[found.count++] = word;
                found.is_ambiguous |= e->semantic_index < last_index;
                last_index = e->semantic_index;
                break;
            }
        }
    }
    return found;
}

/* Where their order is ambiguous, distances are recorded by size, and are all fed one value. */
static void move_distances(const struct source *source, const struct distances *d)
{
    if (source->records && d->count)
        fprintf(source->out, "{ float d[] = gl_in[0].%s;\n", d->name);
    if (source->records && d->is_ambiguous)
        fprintf(source->out,
                "for (int i = 0; i < d.length(); i++) for (int j = 0; j < i; j++)\n"
                "    if (d[i] < d[j]) { float t = d[i]; d[i] = d[j]; d[j] = t; }\n");
    for (unsigned i = 0; i < d->count; i++) {
        uint32_t word = d->words[d->is_ambiguous && !source->records ? 0 : i];

        if (source->records)
            fprintf(source->out, "WORD(%u, %u) = floatBitsToUint(d[%u]);%s\n", word / 4, word % 4,
                    i, i + 1 == d->count ? " }" : "");
        else
            fprintf(source->out, "%s[%u] = abs(uintBitsToFloat(WORD(%u, %u)));\n", d->name, i,
                    word / 4, word % 4);
    }
}

static void print_common_part(const struct source *source, const struct dxlift_signature *signature,
        const struct spirv_module *module)
{
    const struct distances distances[] = {find_distances(signature, DXLIFT_SV_CLIP_DISTANCE),
            find_distances(signature, DXLIFT_SV_CULL_DISTANCE)};

    fprintf(source->out,
            "layout(set = %d, binding = 0) %s buffer Registers { uint words[]; };\n"
            "#define WORD(reg, c) words[(reg * %d + VERTEX) * 4 + c]\n"
            "%s gl_PerVertex {\nvec4 gl_Position;\n",
            PARTNER_SET, source->records ? "" : "readonly", VERTEX_COUNT,
            source->records ? "in" : "out");
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        if (distances[i].count)
            fprintf(source->out, "float %s[%u];\n", distances[i].name, distances[i].count);
    }
    fputs(source->records ? "} gl_in[];\n" : "};\n", source->out);
    for_each_varying(source, module, declare_varying);
    fputs("void main() {\n", source->out);
    for_each_varying(source, module, move_varying);
    for (size_t i = 0; i < COUNT_OF(distances); i++)
        move_distances(source, &distances[i]);
}

static bool open_source(struct gpu *gpu, struct source *source)
{
    source->out = open_memstream(&source->text, &source->size);
    return source->out || gpu_fail(gpu, "out of memory");
}

static struct spirv compile_source(struct gpu *gpu, enum dxlift_stage stage, struct source *source)
{
    if (fclose(source->out))
        gpu_fail(gpu, "out of memory");
    gpu_defer(gpu, free, source->text);
    return compile_glsl(gpu, stage, source->text);
}

struct spirv make_recorder(struct gpu *gpu, const struct dxlift_reflection *reflection,
        const struct spirv_module *module)
{
    struct source source = {.records = true};

    if (gpu->missing_features & DXLIFT_FEATURE_GEOMETRY)
        gpu_lack(gpu, "geometry");
    if (!open_source(gpu, &source))
        return (struct spirv){0};
    fputs("#version 450\n#define VERTEX gl_PrimitiveIDIn\n"
          "layout(points) in;\nlayout(line_strip, max_vertices = 1) out;\n",
            source.out);
    print_common_part(&source, &reflection->outputs, module);
    for (uint32_t i = 0; i < reflection->outputs.count; i++) {
        if (reflection->outputs.elements[i].system_value == DXLIFT_SV_POSITION)
            fprintf(source.out,
                    "for (int c = 0; c < 4; c++)\n"
                    "    WORD(%u, c) = floatBitsToUint(gl_in[0].gl_Position[c]);\n",
                    reflection->outputs.elements[i].reg);
    }
    fputs("}\n", source.out);
    return compile_source(gpu, DXLIFT_STAGE_GEOMETRY, &source);
}

struct spirv make_feeder(struct gpu *gpu, const struct dxlift_reflection *reflection,
        const struct spirv_module *module)
{
    struct source source = {.records = false};

    if (!open_source(gpu, &source))
        return (struct spirv){0};
    fputs("#version 450\n#define VERTEX gl_VertexIndex\n", source.out);
    print_common_part(&source, &reflection->inputs, module);
    /* Each quarter of the target has two triangles, of opposite windings. */
    fputs("const ivec2 corners[6] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(0, 1),\n"
          "        ivec2(1, 1), ivec2(1, 0), ivec2(0, 1));\n"
          "ivec2 quarter = ivec2(VERTEX / 6 % 2, VERTEX / 12);\n"
          "gl_Position = vec4(quarter + corners[VERTEX % 6] - 1, 0.1 + 0.13 * (VERTEX % 7), 1)\n"
          "        * (1 + 0.25 * (VERTEX % 5));\n}\n",
            source.out);
    return compile_source(gpu, DXLIFT_STAGE_VERTEX, &source);
}
