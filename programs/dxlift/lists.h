/* The options whose values are lists of structs. struct option says how their parsers are called.
 */
#ifndef DXLIFT_PROGRAM_LISTS_H
#define DXLIFT_PROGRAM_LISTS_H

#include "dxlift.h"

/* Starts as {0}. */
struct lists {
    struct dxlift_binding *bindings;
    struct dxlift_stream_output_entry *stream_output;
    struct dxlift_vertex_attribute *attributes;
    uint32_t binding_count;
    uint32_t stream_output_count;
    uint32_t attribute_count;
};

const char *parse_binding(const char *text, void *lists);
const char *parse_stream_output(const char *text, void *lists);
const char *parse_attributes(const char *text, void *lists);

void lists_free(struct lists *lists);

#endif
