#include "harness/multisample.h"

#include <stdio.h>
#include <string.h>

#include "harness/glsl.h"

/* One layer, and a buffer that holds each of its samples as shaders see it: four 32-bit values. */
struct transfer {
    struct view layer;
    size_t channel_count;
    const struct format *wide;
    const char *prefix; /* Of GLSL's type names. */
    struct descriptor descriptors[2];
    struct program program;
};

static bool prepare(struct gpu *gpu, const struct view *view, struct transfer *transfer)
{
    const struct format *format = view->format;
    size_t count = view_layer_size(view) / texel_size(format);

    *transfer = (struct transfer){.layer = *view,
            .channel_count = count * format->channels,
            .wide = format_find("r32_float"),
            .prefix = "",
            .descriptors = {{.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                    .view = buffer_create(gpu, NULL, count * 16)}},
            .program = {.descriptors = transfer->descriptors, .descriptor_count = 1}};
    transfer->layer.type = VK_IMAGE_VIEW_TYPE_2D;
    transfer->layer.layers = 1;
    if (format_is_integer(format)) {
        transfer->wide = format_find(format->type == CHANNEL_UINT ? "r32_uint" : "r32_sint");
        transfer->prefix = format->type == CHANNEL_UINT ? "u" : "i";
    }
    return gpu_ok(gpu);
}

static uint32_t convert(const struct format *from, const struct format *to, uint32_t bits)
{
    return from->bits == to->bits ? bits : channel_encode(to, channel_decode(from, bits));
}

static size_t wide_index(const struct format *format, size_t channel)
{
    return channel / format->channels * 4 + channel % format->channels;
}

static struct spirv compile_with_buffer(
        struct gpu *gpu, const struct transfer *transfer, enum dxlift_stage stage, const char *body)
{
    char source[1024];

    (void)snprintf(source, sizeof(source),
            "#version 450\n"
            "#extension GL_EXT_samplerless_texture_functions : require\n"
            "#define TEXEL %svec4\n"
            "#define TEXTURE %stexture2DMS\n"
            "#define AT(xy, i) texels[(int(xy.y) * %u + int(xy.x)) * %u + int(i)]\n"
            "layout(binding = 0) %s buffer Texels { TEXEL texels[]; };\n"
            "%s\n",
            transfer->prefix, transfer->prefix, view_extent(&transfer->layer).width,
            transfer->layer.image->samples, stage == DXLIFT_STAGE_PIXEL ? "readonly" : "", body);
    return compile_glsl(gpu, stage, source);
}

/* Points the draw at the layer, and returns the body of its pixel shader. */
static const char *aim_draw(const struct view *layer, uint8_t stencil, struct draw *draw)
{
    VkPipelineDepthStencilStateCreateInfo *tests = &draw->depth_stencil;

    if (layer->aspect == VK_IMAGE_ASPECT_COLOR_BIT) {
        draw->targets[0] = *layer;
        return "layout(location = 0) out TEXEL color;\n"
               "void main() { color = AT(gl_FragCoord, gl_SampleID); }";
    }
    draw->depth = *layer;
    if (layer->aspect == VK_IMAGE_ASPECT_DEPTH_BIT) {
        tests->depthTestEnable = tests->depthWriteEnable = VK_TRUE;
        tests->depthCompareOp = VK_COMPARE_OP_ALWAYS;
        return "void main() { gl_FragDepth = AT(gl_FragCoord, gl_SampleID).x; }";
    }
    tests->stencilTestEnable = VK_TRUE;
    tests->front = (VkStencilOpState){.passOp = VK_STENCIL_OP_REPLACE,
            .compareOp = VK_COMPARE_OP_ALWAYS,
            .writeMask = 255,
            .reference = stencil};
    return "void main() {}";
}

bool multisample_write(struct gpu *gpu, const struct view *view, const void *texels)
{
    struct draw draw = {.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, .count = 3};
    const uint8_t *bytes = texels;
    struct transfer transfer;

    if (!gpu_ok(gpu) || view->image->samples == 1)
        return image_write(gpu, view, texels);
    if (view->aspect == VK_IMAGE_ASPECT_STENCIL_BIT
            && memcmp(bytes, bytes + 1, view_layer_size(view) - 1))
        return gpu_fail(gpu, "multisampled stencil can only be given one value throughout");
    if (!prepare(gpu, view, &transfer))
        return false;

    for (size_t i = 0; i < transfer.channel_count; i++)
        channel_store(transfer.wide, transfer.descriptors[0].view.buffer->data,
                wide_index(view->format, i),
                convert(view->format, transfer.wide, channel_load(view->format, texels, i)));
    transfer.program.stages[DXLIFT_STAGE_VERTEX] = covering_vertex_shader(gpu, 0, 1);
    transfer.program.stages[DXLIFT_STAGE_PIXEL] = compile_with_buffer(
            gpu, &transfer, DXLIFT_STAGE_PIXEL, aim_draw(&transfer.layer, bytes[0], &draw));
    return gpu_draw(gpu, &transfer.program, &draw);
}

const void *multisample_read(struct gpu *gpu, const struct view *view)
{
    struct transfer transfer;
    void *texels;

    if (!gpu_ok(gpu) || view->image->samples == 1)
        return image_read(gpu, view);
    if (!prepare(gpu, view, &transfer))
        return NULL;

    transfer.descriptors[transfer.program.descriptor_count++] = (struct descriptor){
            .binding = 1, .type = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, .view = transfer.layer};
    transfer.program.stages[DXLIFT_STAGE_COMPUTE] =
            compile_with_buffer(gpu, &transfer, DXLIFT_STAGE_COMPUTE,
                    "layout(binding = 1) uniform TEXTURE image;\n"
                    "void main() {\n"
                    "    ivec3 id = ivec3(gl_WorkGroupID);\n"
                    "    AT(id, id.z) = texelFetch(image, id.xy, id.z);\n"
                    "}");
    if (!gpu_dispatch(gpu, &transfer.program, view_extent(view).width, view_extent(view).height,
                view->image->samples))
        return NULL;

    texels = gpu_allocate(gpu, view_layer_size(view));
    for (size_t i = 0; i < transfer.channel_count; i++) {
        uint32_t bits = channel_load(transfer.wide, transfer.descriptors[0].view.buffer->data,
                wide_index(view->format, i));

        channel_store(view->format, texels, i, convert(transfer.wide, view->format, bits));
    }
    return texels;
}
