#include "contents.h"

#include <string.h>

#include "arguments.h"
#include "commands.h"
#include "harness/multisample.h"
#include "names.h"

enum {
    MAX_REPORTED = 8 /* Wrong values per probe. */
};

/* The axes of a mip, from the one that changes fastest in a list of values. */
enum axis {
    AXIS_CHANNEL,
    AXIS_SAMPLE,
    AXIS_X,
    AXIS_Y,
    AXIS_Z,
    AXIS_LAYER,
    AXIS_COUNT
};

/* A box within one mip. A buffer is one row of texels. */
struct region {
    struct view view;
    uint32_t mip; /* Counted from the named view's first. */
    uint32_t whole[AXIS_COUNT];
    uint32_t start[AXIS_COUNT];
    uint32_t size[AXIS_COUNT];
};

static size_t product(const uint32_t *sizes, unsigned count)
{
    size_t total = 1;

    while (count--)
        total *= sizes[count];
    return total;
}

static struct region whole_mip(const struct view *view, uint32_t mip)
{
    struct region region = {.view = *view, .mip = mip};
    VkExtent3D extent;

    region.view.mip += mip;
    region.view.mips = 1;
    extent = view_extent(&region.view);
    region.whole[AXIS_CHANNEL] = view->format->channels;
    region.whole[AXIS_SAMPLE] = view->image->samples;
    region.whole[AXIS_X] = extent.width;
    region.whole[AXIS_Y] = extent.height;
    region.whole[AXIS_Z] = extent.depth;
    region.whole[AXIS_LAYER] = view->layers;
    memcpy(region.size, region.whole, sizeof(region.size));
    return region;
}

static void take_one_of_axis(struct test *t, const char *key, struct region *region, enum axis axis)
{
    const char *text = key_text(t, key);

    if (text) {
        region->start[axis] = parse_number(t, text);
        region->size[axis] = 1;
    }
}

static struct region take_texture_region(
        struct test *t, const struct view *view, const struct values *values)
{
    const char *at = key_text(t, "at"), *size = key_text(t, "size");
    uint32_t mip = key_number(t, "mip", 0);
    struct region region;

    if (mip >= view->mips)
        fail(t, "there is no mip %u", mip);
    region = whole_mip(view, mip);
    if (at || size)
        region.size[AXIS_X] = region.size[AXIS_Y] = region.size[AXIS_Z] = 1;
    if (at)
        (void)parse_numbers(t, at, ',', &region.start[AXIS_X], 3);
    if (size)
        (void)parse_numbers(t, size, 'x', &region.size[AXIS_X], 3);
    take_one_of_axis(t, "layer", &region, AXIS_LAYER);
    take_one_of_axis(t, "sample", &region, AXIS_SAMPLE);
    if (values->count != view->format->channels
            && values->count != product(region.size, AXIS_COUNT))
        fail(t, "expected %u values for one texel or %zu for all, not %zu", view->format->channels,
                product(region.size, AXIS_COUNT), values->count);
    return region;
}

static struct region take_buffer_region(
        struct test *t, const struct view *view, const struct values *values)
{
    uint32_t channels = values->format->channels;

    return (struct region){.view = *view,
            .whole = {channels, 1, (uint32_t)(view->size / texel_size(values->format)), 1, 1, 1},
            .start = {[AXIS_X] = key_number(t, "at", 0)},
            .size = {channels, 1, (uint32_t)(values->count / channels), 1, 1, 1}};
}

static struct region take_region(struct test *t, struct name name, struct values *values)
{
    const struct view *view = resource_view(t, name);
    struct region region;

    if (!view->buffer && !view->image)
        fail(t, "%s has no contents", spell_name(t, name));
    *values = take_required_values(t, view->format);
    region = (view->buffer ? take_buffer_region : take_texture_region)(t, view, values);
    end_arguments(t);
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++) {
        if (!region.size[axis] || region.start[axis] >= region.whole[axis]
                || region.size[axis] > region.whole[axis] - region.start[axis])
            fail(t, "that is not within %s", spell_name(t, name));
    }
    return region;
}

/* Finds the region's nth channel in a layer's texels, and gives its coordinates. */
static size_t locate(const struct region *region, size_t n, uint32_t *place)
{
    size_t index = 0;

    for (unsigned axis = 0; axis < AXIS_COUNT; axis++) {
        place[axis] = region->start[axis] + (uint32_t)(n % region->size[axis]);
        n /= region->size[axis];
    }
    for (unsigned axis = AXIS_LAYER; axis--;)
        index = index * region->whole[axis] + place[axis];
    return index;
}

static struct view layer_of(const struct region *region, uint32_t nth)
{
    struct view layer = region->view;

    layer.layer += region->start[AXIS_LAYER] + nth;
    return layer;
}

static const void *read_layer(struct test *t, const struct view *layer)
{
    const void *texels =
            layer->buffer ? layer->buffer->data + layer->offset : multisample_read(t->gpu, layer);

    check_gpu(t);
    return texels;
}

/* Takes the values from `first` on, and starts again at their end. */
static void write_region(
        struct test *t, const struct region *region, const struct values *values, size_t first)
{
    size_t per_layer = product(region->size, AXIS_LAYER);
    uint32_t place[AXIS_COUNT];

    for (uint32_t i = 0; i < region->size[AXIS_LAYER]; i++) {
        struct view layer = layer_of(region, i);
        uint8_t *texels = layer.buffer ? layer.buffer->data + layer.offset
                                       : allocate(t, view_layer_size(&layer));

        if (!layer.buffer && per_layer < product(region->whole, AXIS_LAYER))
            memcpy(texels, read_layer(t, &layer), view_layer_size(&layer));
        for (size_t n = i * per_layer; n < (i + 1) * per_layer; n++)
            store_value(t, values, (first + n) % values->count, texels, locate(region, n, place));
        if (!layer.buffer)
            (void)multisample_write(t->gpu, &layer, texels);
        check_gpu(t);
    }
}

void fill_texture(struct test *t, const struct view *view, const struct values *values)
{
    size_t total = 0, written = 0;

    for (uint32_t mip = 0; mip < view->mips; mip++) {
        struct region region = whole_mip(view, mip);

        total += product(region.size, AXIS_COUNT);
    }
    if (values->count != view->format->channels && values->count != total)
        fail(t, "expected %u values for one texel or %zu for all, not %zu", view->format->channels,
                total, values->count);
    for (uint32_t i = 0; i < view->layers * view->mips; i++) {
        struct region region = whole_mip(view, i % view->mips);

        region.start[AXIS_LAYER] = i / view->mips;
        region.size[AXIS_LAYER] = 1;
        write_region(t, &region, values, written);
        written += product(region.size, AXIS_COUNT);
    }
}

void command_write(struct test *t)
{
    struct values values;
    struct region region = take_region(t, take_name(t), &values);

    write_region(t, &region, &values, 0);
}

static const char *describe_place(
        struct test *t, const struct region *region, const uint32_t *place)
{
    const char *text = format_text(t, "at=%u", place[AXIS_X]);

    if (region->whole[AXIS_Y] > 1 || region->whole[AXIS_Z] > 1)
        text = format_text(t, "%s,%u", text, place[AXIS_Y]);
    if (region->whole[AXIS_Z] > 1)
        text = format_text(t, "%s,%u", text, place[AXIS_Z]);
    if (region->mip)
        text = format_text(t, "%s mip=%u", text, region->mip);
    if (region->whole[AXIS_LAYER] > 1)
        text = format_text(t, "%s layer=%u", text, place[AXIS_LAYER]);
    if (region->whole[AXIS_SAMPLE] > 1)
        text = format_text(t, "%s sample=%u", text, place[AXIS_SAMPLE]);
    if (region->whole[AXIS_CHANNEL] > 1)
        text = format_text(t, "%s channel %c", text, "xyzw"[place[AXIS_CHANNEL]]);
    return text;
}

/* A double is read from two channels, which must lie side by side in the resource too. */
static void check_doubles(struct test *t, const struct region *region, const struct values *values)
{
    for (size_t i = 0; i < values->count && !region->view.buffer; i++) {
        if (values->items[i].kind == VALUE_DOUBLE && (i + 1) % values->format->channels == 0)
            fail(t, "a double must lie within one texel");
    }
}

void command_probe(struct test *t)
{
    struct name name = take_name(t);
    struct tolerance tolerance = {key_number(t, "ulp", 0), key_real(t, "tolerance", 0)};
    struct values values;
    struct region region = take_region(t, name, &values);
    size_t per_layer = product(region.size, AXIS_LAYER), wrong = 0;

    check_doubles(t, &region, &values);
    for (uint32_t i = 0; i < region.size[AXIS_LAYER]; i++) {
        struct view layer = layer_of(&region, i);
        const void *texels = read_layer(t, &layer);

        for (size_t n = i * per_layer; n < (i + 1) * per_layer; n++) {
            const struct value *value = &values.items[n % values.count];
            uint32_t place[AXIS_COUNT];
            size_t index = locate(&region, n, place);

            t->checked |= value->kind != VALUE_ANY;
            if (value_matches(value, values.format, texels, index, tolerance)
                    || ++wrong > MAX_REPORTED)
                continue;
            t->line = value->line;
            complain(t, "%s %s: expected %s, got %s", spell_name(t, name),
                    describe_place(t, &region, place), value->text,
                    describe_actual(t, value, values.format, texels, index));
        }
    }
    if (wrong > MAX_REPORTED)
        complain(t, "%s: %zu more values are wrong", spell_name(t, name), wrong - MAX_REPORTED);
}
