/* The commands that set fixed-function state. */
#include "arguments.h"
#include "commands.h"
#include "names.h"

static float take_real(struct test *t, const char *what)
{
    return (float)parse_real(t, take_word(t, what));
}

void command_viewport(struct test *t)
{
    uint32_t index = key_number(t, "index", 0);
    VkViewport viewport = {.maxDepth = 1};

    viewport.x = take_real(t, "x");
    viewport.y = take_real(t, "y");
    viewport.width = take_real(t, "a width");
    viewport.height = take_real(t, "a height");
    if (peek_word(t)) {
        viewport.minDepth = take_real(t, "the least depth");
        viewport.maxDepth = take_real(t, "the greatest depth");
    }
    if (index >= MAX_VIEWPORTS || !(viewport.width > 0 && viewport.height > 0))
        fail(t, "a viewport needs a size above 0 and an index below %d", MAX_VIEWPORTS);
    if (index && t->gpu->missing_features & DXLIFT_FEATURE_MULTI_VIEWPORT)
        skip(t, dxlift_feature_name(DXLIFT_FEATURE_MULTI_VIEWPORT));
    t->draw.viewports[index] = viewport;
    if (t->draw.viewport_count <= index)
        t->draw.viewport_count = index + 1;
}

static void update_tests(struct test *t, VkPipelineDepthStencilStateCreateInfo *tests)
{
    static const char *const stencil_operations[] = {
            "keep", "zero", "replace", "increment", "decrement", "invert", NULL};
    VkStencilOpState *stencil = &tests->front;

    tests->depthCompareOp = key_choice(t, "depth-test", comparison_names, tests->depthCompareOp);
    tests->depthWriteEnable = key_choice(t, "depth-write", on_off, tests->depthWriteEnable);
    stencil->compareOp = key_choice(t, "stencil-test", comparison_names, stencil->compareOp);
    stencil->passOp = key_choice(t, "stencil-op", stencil_operations, stencil->passOp);
    stencil->reference = key_number(t, "stencil-ref", stencil->reference);
}

void command_state(struct test *t)
{
    static const char *const cull_modes[] = {"none", "front", "back", NULL};
    static const char *const windings[] = {"cw", "ccw", NULL};
    struct draw *draw = &t->draw;

    update_tests(t, &draw->depth_stencil);
    draw->cull = key_choice(t, "cull", cull_modes, draw->cull);
    draw->front_is_counter_clockwise =
            key_choice(t, "front", windings, draw->front_is_counter_clockwise);
    draw->depth_clamp = key_choice(t, "depth-clamp", on_off, draw->depth_clamp);
    draw->disabled_samples = ~key_number(t, "sample-mask", ~draw->disabled_samples);
    draw->alpha_to_coverage = key_choice(t, "alpha-to-coverage", on_off, draw->alpha_to_coverage);
    draw->conservative = key_choice(t, "conservative", on_off, draw->conservative);
    draw->view_mask = key_number(t, "view-mask", draw->view_mask);
    draw->samples = key_number(t, "samples", draw->samples);
}

void command_blend(struct test *t)
{
    /* By VkBlendFactor and VkBlendOp. */
    static const char *const factors[] = {"zero", "one", "src-color", "inv-src-color", "dst-color",
            "inv-dst-color", "src-alpha", "inv-src-alpha", "dst-alpha", "inv-dst-alpha", "", "", "",
            "", "", "src1-color", "inv-src1-color", "src1-alpha", "inv-src1-alpha", NULL};
    static const char *const operations[] = {
            "add", "subtract", "reverse-subtract", "min", "max", NULL};
    VkPipelineColorBlendAttachmentState *blend = &t->draw.blends[take_index(t, NAME_TARGET)];
    const char *mask = key_text(t, "mask");

    blend->srcColorBlendFactor = blend->srcAlphaBlendFactor =
            key_choice(t, "src", factors, VK_BLEND_FACTOR_ONE);
    blend->dstColorBlendFactor = blend->dstAlphaBlendFactor =
            key_choice(t, "dst", factors, VK_BLEND_FACTOR_ZERO);
    blend->colorBlendOp = blend->alphaBlendOp = key_choice(t, "op", operations, VK_BLEND_OP_ADD);
    blend->blendEnable = blend->srcColorBlendFactor != VK_BLEND_FACTOR_ONE
            || blend->dstColorBlendFactor != VK_BLEND_FACTOR_ZERO
            || blend->colorBlendOp != VK_BLEND_OP_ADD;
    blend->colorWriteMask = mask ? parse_mask(t, mask) ^ 15 : 0;
}
