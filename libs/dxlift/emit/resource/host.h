/* Data that the host supplies beside the shader's resources: push data, parameters, and its own
 * buffers. Also the record of every binding that the module uses. */
#ifndef DXLIFT_HOST_H
#define DXLIFT_HOST_H

#include "emit/core/index.h"

enum host_parameter {
    PARAMETER_SAMPLE_COUNT,
    PARAMETER_LAYER_COUNT,
    PARAMETER_VIEWPORT_COUNT,
    /* Those of dxlift_options.parameters, in their order. */
    PARAMETER_HEAP_LIMIT,
    PARAMETER_SAMPLER_HEAP_LIMIT,
    PARAMETER_MAX_TESS_FACTOR,
    PARAMETER_VIEW_IDS,
    PARAMETER_VIEW_VIEWPORTS,
};

_Static_assert(PARAMETER_VIEW_VIEWPORTS + 1 == HOST_PARAMETERS, "the state has room for each");

/* The parameters, the push buffer and the offset buffer. */
enum {
    HOST_BUFFERS = HOST_PARAMETERS + 2
};

/* Push data is one block, so all that may be read must be claimed before the first read. */
INTERNAL void claim_push_data(struct emitter *e, uint32_t offset, uint32_t size);
INTERNAL void claim_parameter(struct emitter *e, enum host_parameter which);
/* Those that the stage reads, but for the heaps' limits. */
INTERNAL void claim_parameters(struct emitter *e);
/* The word at byte `offset` + 4 * `index`. */
INTERNAL struct component load_push_word(
        struct emitter *e, uint32_t offset, struct component index);

INTERNAL const struct dxlift_parameter *parameter_of(
        const struct emitter *e, enum host_parameter which);
/* Whether the host gives it. One that it does not give loads as 1. */
INTERNAL bool has_parameter(const struct emitter *e, enum host_parameter which);
INTERNAL struct component load_parameter(struct emitter *e, enum host_parameter which);
/* One of the four words that the offset buffer holds for an element of a descriptor array. */
INTERNAL struct component load_view_word(
        struct emitter *e, struct component element, unsigned word);

INTERNAL SpvStorageClass storage_buffer_class(const struct emitter *e);
INTERNAL uint32_t storage_block(struct emitter *e, uint32_t member, unsigned access);
/* Records a binding, and gives its numbers to `variable` unless that is 0. */
INTERNAL void use_binding(
        struct emitter *e, uint32_t variable, const struct dxlift_used_binding *binding);

/* The module's lists of bindings and specialization constants, and its push data. The lists take
 * host_report_size() bytes at `block`. */
INTERNAL size_t host_report_size(const struct emitter *e);
INTERNAL void write_host_report(
        const struct emitter *e, struct dxlift_module *module, uint8_t *block);

#endif
