#include "harness/glsl.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stdio.h>

static struct spirv generate(struct gpu *gpu, glslang_shader_t *shader, glslang_stage_t stage)
{
    glslang_program_t *program = glslang_program_create();
    struct spirv spirv = {0};

    glslang_program_add_shader(program, shader);
    if (glslang_program_link(program, GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT)) {
        uint32_t *code;

        glslang_program_SPIRV_generate(program, stage);
        spirv.size = glslang_program_SPIRV_get_size(program) * sizeof(*code);
        spirv.code = code = gpu_allocate(gpu, spirv.size);
        glslang_program_SPIRV_get(program, code);
    } else {
        (void)gpu_fail(gpu, "%s", glslang_program_get_info_log(program));
    }
    glslang_program_delete(program);
    return spirv;
}

struct spirv compile_glsl(struct gpu *gpu, enum dxlift_stage stage, const char *source)
{
    static const glslang_stage_t stages[STAGE_COUNT] = {GLSLANG_STAGE_FRAGMENT,
            GLSLANG_STAGE_VERTEX, GLSLANG_STAGE_GEOMETRY, GLSLANG_STAGE_TESSCONTROL,
            GLSLANG_STAGE_TESSEVALUATION, GLSLANG_STAGE_COMPUTE};
    /* Never finalised, since that would drop the built-in tables, which are slow to make. */
    static bool initialized;
    glslang_input_t input = {.language = GLSLANG_SOURCE_GLSL,
            .stage = stages[stage],
            .client = GLSLANG_CLIENT_VULKAN,
            .client_version = GLSLANG_TARGET_VULKAN_1_1,
            .target_language = GLSLANG_TARGET_SPV,
            .target_language_version = GLSLANG_TARGET_SPV_1_3,
            .code = source,
            .default_version = 450,
            .default_profile = GLSLANG_CORE_PROFILE,
            .resource = glslang_default_resource()};
    struct spirv spirv = {0};
    glslang_shader_t *shader;

    if (!gpu_ok(gpu))
        return spirv;
    if (!initialized)
        initialized = glslang_initialize_process();
    shader = glslang_shader_create(&input);
    if (glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input))
        spirv = generate(gpu, shader, input.stage);
    else
        (void)gpu_fail(gpu, "%s", glslang_shader_get_info_log(shader));
    glslang_shader_delete(shader);
    return spirv;
}

struct spirv covering_vertex_shader(struct gpu *gpu, float z, float w)
{
    char source[512];

    (void)snprintf(source, sizeof(source),
            "#version 450\n"
            "layout(location = 0) out vec4 o0;\n"
            "layout(location = 1) out vec4 o1;\n"
            "layout(location = 2) out vec4 o2;\n"
            "layout(location = 3) out vec4 o3;\n"
            "void main() {\n"
            "    vec2 uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2;\n"
            "    o0 = o1 = o2 = o3 = vec4(uv, 0, 1);\n"
            "    gl_Position = vec4(uv.x * 2 - 1, 1 - uv.y * 2, %.9e, 1) * %.9e;\n"
            "}\n",
            z, w);
    return compile_glsl(gpu, DXLIFT_STAGE_VERTEX, source);
}
