/* No stage may see one register twice. Sorting makes that one sweep instead of a test per pair. */
#include <stdio.h>

#include "base/sort.h"
#include "root/root.h"

struct root_span {
    uint32_t space;
    uint32_t first;
    uint32_t last;
    uint32_t source; /* As in dxlift_root_layout.sources. */
    uint8_t resource_class;
    uint8_t visibility;
};

/* As many as an ordinary signature has, so that checking it allocates nothing. */
enum {
    ROOT_LOCAL_SPANS = 128
};

static struct root_span root_span_of(
        const struct dxlift_root_range *range, uint32_t visibility, uint32_t source)
{
    return (struct root_span){.space = range->space,
            .first = range->first_register,
            .last = range->count == DXLIFT_UNBOUNDED ? UINT32_MAX
                                                     : range->first_register + (range->count - 1),
            .source = source,
            .resource_class = (uint8_t)range->resource_class,
            .visibility = (uint8_t)visibility};
}

static size_t root_collect_spans(
        const struct dxlift_root_signature *signature, struct root_span *spans)
{
    size_t count = 0;

    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const struct dxlift_root_parameter *parameter = &signature->parameters[i];

        if (parameter->type == DXLIFT_ROOT_TABLE) {
            for (uint32_t j = 0; j < parameter->range_count; j++)
                spans[count++] = root_span_of(&parameter->ranges[j], parameter->visibility, i);
        } else {
            struct dxlift_root_range range = root_range_of_parameter(parameter);

            spans[count++] = root_span_of(&range, parameter->visibility, i);
        }
    }
    for (uint32_t i = 0; i < signature->sampler_count; i++) {
        const struct dxlift_static_sampler *sampler = &signature->samplers[i];
        struct dxlift_root_range range = root_range_of_sampler(sampler);

        spans[count++] = root_span_of(&range, sampler->visibility, signature->parameter_count + i);
    }
    return count;
}

/* `earlier` does not start after `later`. */
static bool root_spans_collide(const struct root_span *earlier, const struct root_span *later)
{
    return earlier->resource_class == later->resource_class && earlier->space == later->space
            && earlier->last >= later->first
            && (earlier->visibility == later->visibility || earlier->visibility == ROOT_VISIBLE_ALL
                    || later->visibility == ROOT_VISIBLE_ALL);
}

static bool root_report_overlap(const struct dxlift_root_signature *signature,
        const struct root_span *earlier, const struct root_span *later, struct diag *diag)
{
    uint32_t sources[] = {earlier->source, later->source};
    char names[2][32];

    for (size_t i = 0; i < ARRAY_SIZE(sources); i++) {
        bool is_sampler = sources[i] >= signature->parameter_count;

        (void)snprintf(names[i], sizeof(names[i]),
                is_sampler ? "static sampler %u" : "parameter %u",
                sources[i] - (is_sampler ? signature->parameter_count : 0));
    }
    return diag_fail(diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE, 0,
            "%c%u in space %u is bound twice: by %s and by %s", "tubs"[later->resource_class],
            later -> first, later -> space, names[0], names[1]);
}

bool root_check_overlaps(const struct dxlift_root_signature *signature, struct arena *arena)
{
    size_t count = (size_t)signature->parameter_count + signature->sampler_count
            + root_range_count(signature);
    struct root_span local[ROOT_LOCAL_SPANS];
    struct root_span *spans =
            count <= ROOT_LOCAL_SPANS ? local : arena_alloc(arena, count * sizeof(*spans));
    struct sort_item local_order[ROOT_LOCAL_SPANS];
    struct sort_item *order =
            count <= ROOT_LOCAL_SPANS ? local_order : arena_alloc(arena, count * sizeof(*order));
    /* Spans of one visibility are disjoint so far, so the latest of each reaches furthest. */
    const struct root_span *latest[ROOT_VISIBILITY_COUNT] = {0};

    if (!spans || !order)
        return false;
    count = root_collect_spans(signature, spans);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (struct sort_item){
                (uint64_t)spans[i].space << 32 | spans[i].first, spans[i].resource_class, i};
    sort_items(order, count);
    for (size_t i = 0; i < count; i++) {
        const struct root_span *span = &spans[order[i].index];

        for (size_t j = 0; j < ARRAY_SIZE(latest); j++) {
            if (latest[j] && root_spans_collide(latest[j], span))
                return root_report_overlap(signature, latest[j], span, arena->diag);
        }
        latest[span->visibility] = span;
    }
    return true;
}
