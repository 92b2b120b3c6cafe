/* The list of a module's inputs and outputs that the host gets as dxlift_module.io. */
#ifndef DXLIFT_REPORT_H
#define DXLIFT_REPORT_H

#include "emit/emitter.h"

/* An entry with the semantic, system value and register of `varying`, which may be NULL. */
INTERNAL struct dxlift_varying describe_varying(const struct varying *varying);
INTERNAL void report_varying(struct emitter *e, bool is_output, const struct dxlift_varying *entry);

/* The report takes this many bytes at `block`, which must be aligned for a pointer. */
INTERNAL size_t io_report_size(const struct emitter *e);
INTERNAL const struct dxlift_stage_io *write_io_report(const struct emitter *e, void *block);

/* The primitive that really reaches a geometry shader. */
static inline uint32_t input_primitive(const struct emitter *e)
{
    return e->options->input_primitive ? e->options->input_primitive
                                       : e->shader->info.input_primitive;
}

#endif
