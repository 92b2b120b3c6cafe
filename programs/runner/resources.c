/* The commands that make buffers, textures, views and samplers. */
#include <string.h>

#include "arguments.h"
#include "commands.h"
#include "contents.h"
#include "names.h"

enum {
    MAX_BUFFER_SIZE = 1 << 28,
    CUBE_FACES = 6
};

/* By VkImageViewType. */
static const char *const texture_kinds[] = {
        "1d", "2d", "3d", "cube", "1d-array", "2d-array", "cube-array", NULL};

static const struct format *key_format(struct test *t, const struct format *fallback)
{
    const char *name = key_text(t, "format");

    if (name && !format_find(name))
        fail(t, "'%s' is not a format such as rgba8_unorm or r32_float", name);
    return name ? format_find(name) : fallback;
}

static bool is_constant_buffer(struct name name)
{
    return name.kind == DXLIFT_CLASS_CBV || name.kind == DXLIFT_CLASS_INSTANCES;
}

static bool suits_name(struct name name, const struct view *view)
{
    switch (name.kind) {
    case DXLIFT_CLASS_SRV:
    case DXLIFT_CLASS_UAV:
        return !view->sampler;
    case DXLIFT_CLASS_SAMPLER:
        return view->sampler;
    case NAME_TARGET:
        return view->aspect == VK_IMAGE_ASPECT_COLOR_BIT;
    case NAME_DEPTH:
        return view->aspect == VK_IMAGE_ASPECT_DEPTH_BIT;
    case NAME_STENCIL:
        return false;
    case NAME_ATTRIBUTE:
        return view->buffer && view->format;
    case NAME_INDICES:
        return view->buffer
                && (view->format == format_find("r16_uint")
                        || view->format == format_find("r32_uint"));
    default:
        return !view->image && !view->sampler;
    }
}

static struct resource *define(struct test *t, struct name name, struct view view)
{
    struct name stencil_name = {.kind = NAME_STENCIL};

    check_gpu(t);
    if (!suits_name(name, &view))
        fail(t, "%s needs another kind of resource, or another format", spell_name(t, name));
    if (name.kind == NAME_DEPTH && find_resource(t, stencil_name))
        remove_resource(t, stencil_name);
    if (name.kind == NAME_DEPTH && view.image->format->aspects & VK_IMAGE_ASPECT_STENCIL_BIT) {
        struct view *stencil = &define_resource(t, stencil_name, view)->view;

        stencil->aspect = VK_IMAGE_ASPECT_STENCIL_BIT;
        stencil->format = format_find("r8_uint");
    }
    return define_resource(t, name, view);
}

void command_buffer(struct test *t)
{
    struct name name = take_name(t);
    const struct format *format = key_format(t, NULL);
    const char *resident = key_text(t, "resident");
    bool per_instance = name.kind == NAME_ATTRIBUTE && take_flag(t, "per-instance");
    struct values values = take_values(t, format);
    size_t given = values.count * values.format->bits / 8;
    size_t size = key_number(t, "size", (uint32_t)given);
    size_t padded = is_constant_buffer(name) ? (size + 15) / 16 * 16 : size;
    struct view view;

    end_arguments(t);
    if (!size)
        fail(t, "a buffer needs a size, or values after an '=' with spaces around it");
    if (size < given || size > MAX_BUFFER_SIZE)
        fail(t, "the size must be from the %zu bytes of the values to %d", given, MAX_BUFFER_SIZE);
    view = resident ? buffer_create_sparse(t->gpu, padded, resident)
                    : buffer_create(t->gpu, NULL, padded);
    view.format = format;
    define(t, name, view)->per_instance = per_instance;
    memset(view.buffer->data, UNSET_BYTE, size);
    for (size_t i = 0; i < values.count; i++)
        store_value(t, &values, i, view.buffer->data, i);
}

static bool is_cube(VkImageViewType type)
{
    return type == VK_IMAGE_VIEW_TYPE_CUBE || type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
}

static VkImageViewType as_array(VkImageViewType type)
{
    switch (type) {
    case VK_IMAGE_VIEW_TYPE_1D:
        return VK_IMAGE_VIEW_TYPE_1D_ARRAY;
    case VK_IMAGE_VIEW_TYPE_2D:
        return VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    case VK_IMAGE_VIEW_TYPE_CUBE:
        return VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    default:
        return type;
    }
}

static void check_shape(struct test *t, const struct image *image)
{
    VkExtent3D extent = image->extent;
    uint32_t sizes = extent.width | extent.height | extent.depth;
    bool is_3d = image->type == VK_IMAGE_VIEW_TYPE_3D;

    if (!extent.width || !extent.height || !extent.depth || !image->layers
            || (as_array(image->type) == VK_IMAGE_VIEW_TYPE_1D_ARRAY && extent.height > 1)
            || (is_3d ? image->layers > 1 : extent.depth > 1)
            || (is_cube(image->type)
                    && (extent.width != extent.height || image->layers % CUBE_FACES)))
        fail(t, "that size or layer count does not suit a %s texture", texture_kinds[image->type]);
    if (!image->mips || image->mips > 32 || !(sizes >> (image->mips - 1)))
        fail(t, "a texture of that size cannot have %u mips", image->mips);
    if (!image->samples || image->samples & (image->samples - 1))
        fail(t, "the sample count must be a power of two");
}

void command_texture(struct test *t)
{
    struct name name = take_name(t);
    int kind = take_optional_choice(t, texture_kinds);
    struct image image = {.type = kind < 0 ? VK_IMAGE_VIEW_TYPE_2D : (VkImageViewType)kind};
    uint32_t size[3] = {1, 1, 1}, faces = is_cube(image.type) ? CUBE_FACES : 1;
    const char *resident = key_text(t, "resident");
    struct values values;
    struct view view;

    (void)parse_numbers(t, take_word(t, "a size such as 4x4"), 'x', size, 3);
    image.extent = (VkExtent3D){size[0], size[1], size[2]};
    image.format =
            key_format(t, format_find(name.kind == NAME_DEPTH ? "d32_float" : "rgba32_float"));
    image.mips = key_number(t, "mips", 1);
    image.layers = key_number(t, "layers", faces);
    image.samples = key_number(t, "samples", 1);
    if (image.layers > faces)
        image.type = as_array(image.type);
    values = take_values(t, image.format);
    end_arguments(t);
    check_shape(t, &image);

    view = image_create(t->gpu, &image, resident);
    (void)define(t, name, view);
    if (values.count)
        fill_texture(t, &view, &values);
}

/* Narrows [*first, *first + *count) as two keys say. */
static void narrow(struct test *t, const char *first_key, const char *count_key, uint32_t *first,
        uint32_t *count, uint32_t most)
{
    uint32_t skipped = key_number(t, first_key, 0), rest = *count - skipped;
    uint32_t kept = key_number(t, count_key, rest < most ? rest : most);

    if (skipped >= *count || !kept || kept > rest)
        fail(t, "%s= and %s= must stay within the %u that there are", first_key, count_key, *count);
    *first += skipped;
    *count = kept;
}

static void narrow_buffer(struct test *t, struct view *view)
{
    uint32_t offset = (uint32_t)view->offset, size = (uint32_t)view->size;

    narrow(t, "offset", "size", &offset, &size, UINT32_MAX);
    view->offset = offset;
    view->size = size;
    view->format = key_format(t, view->format);
}

static void narrow_texture(struct test *t, struct view *view)
{
    const struct format *format = key_format(t, view->format);
    int kind = take_optional_choice(t, texture_kinds);
    uint32_t most_layers = UINT32_MAX;

    if (texel_size(format) != texel_size(view->format))
        fail(t, "%s and %s differ in size", format->name, view->format->name);
    view->format = format;
    if (kind >= 0)
        view->type = (VkImageViewType)kind;
    if (as_array(view->type) != view->type)
        most_layers = is_cube(view->type) ? CUBE_FACES : 1;
    narrow(t, "mip", "mips", &view->mip, &view->mips, UINT32_MAX);
    narrow(t, "layer", "layers", &view->layer, &view->layers, most_layers);
}

void command_view(struct test *t)
{
    struct name name = take_name(t);
    struct view view = *resource_view(t, parse_name(t, required_key(t, "of")));

    if (view.buffer)
        narrow_buffer(t, &view);
    else if (view.image)
        narrow_texture(t, &view);
    (void)define(t, name, view);
}

void command_sampler(struct test *t)
{
    static const char *const filters[] = {"point", "linear", NULL};
    static const char *const modes[] = {"wrap", "mirror", "clamp", "border", "mirror-once", NULL};
    static const char *const borders[] = {"transparent", "", "black", "", "white", NULL};
    struct name name = take_name(t);
    const char *compare = key_text(t, "compare");
    VkSamplerCreateInfo info = {.compareEnable = compare != NULL};

    info.magFilter = info.minFilter = key_choice(t, "filter", filters, VK_FILTER_NEAREST);
    info.mipmapMode = key_choice(t, "mip-filter", filters, VK_SAMPLER_MIPMAP_MODE_NEAREST);
    info.addressModeU = info.addressModeV = info.addressModeW =
            key_choice(t, "address", modes, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE);
    info.borderColor = key_choice(t, "border", borders, VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK);
    info.compareOp = compare ? parse_choice(t, compare, comparison_names) : VK_COMPARE_OP_NEVER;
    info.mipLodBias = (float)key_real(t, "bias", 0);
    info.minLod = (float)key_real(t, "min-lod", 0);
    info.maxLod = (float)key_real(t, "max-lod", VK_LOD_CLAMP_NONE);
    (void)define(t, name, sampler_create(t->gpu, info));
}

void command_null(struct test *t)
{
    do
        (void)define(t, take_name(t), (struct view){0});
    while (peek_word(t));
}
