/* What stands behind the handles of a DXBC shader. Those of DXIL are dxil-spirv's own. */
#ifndef DXLIFT_PROTON_CONVERTER_H
#define DXLIFT_PROTON_CONVERTER_H

#include "abi.h"
#include "adapter/verdict.h"

#define ENTRY_POINT_NAME "main"

enum {
    ENTRY_COMPILE /* The one kind of call that is counted. */
};

struct blob {
    struct dxlift_shader *shader; /* NULL if only the fallback could parse it. */
    uint64_t name;
    void *real; /* The same shader in dxil-spirv, if the fallback is on. */
};

#define MAPPER(type)                                                                               \
    struct {                                                                                       \
        type *map;                                                                                 \
        void *user;                                                                                \
    }

struct meta_buffer {
    uint32_t kind; /* enum abi_meta_kind */
    struct dxlift_descriptor_slot slot;
};

/* The options that take effect through the table of bindings. */
struct binding_model {
    uint32_t root_descriptors;
    uint32_t root_words;
    uint32_t storage_buffer_alignment;
    uint32_t address_stride; /* Of the table of counters' addresses, in addresses. */
    uint32_t address_offset;
    struct meta_buffer heap_size;
    struct meta_buffer heap_bytes;
    uint32_t nvapi_space;
    uint32_t nvapi_register;
    bool has_nvapi;
    bool heap_cbvs_are_storage;
    bool has_texel_offsets;
    bool knows_offset_layout;
    bool checks_root_cbvs;
    bool checks_heap_indices;
};

struct converter {
    const struct dxlift_shader *shader;
    const struct dxlift_reflection *reflection;
    uint64_t name;
    void *real; /* If the fallback is on: dxil-spirv's converter, which is told all that this is. */

    struct dxlift_options options; /* Less the lists, which the mappers give. */
    struct dxlift_parameter parameters[DXLIFT_INDEX_VIEW_VIEWPORTS + 1];
    struct binding_model model;
    bool places_views; /* The stage is the last before the rasterizer, under view instancing. */

    MAPPER(abi_srv_mapper) srvs;
    MAPPER(abi_uav_mapper) uavs;
    MAPPER(abi_cbv_mapper) cbvs;
    MAPPER(abi_sampler_mapper) samplers;
    MAPPER(abi_attribute_mapper) attributes;
    MAPPER(abi_varying_mapper) inputs;
    MAPPER(abi_varying_mapper) outputs;
    MAPPER(abi_capture_mapper) captures;

    struct dxlift_module module;
    struct verdict verdict;
};

/* Both return NULL for a handle of dxil-spirv's. */
PRIVATE struct blob *own_blob(void *handle);
PRIVATE struct converter *own_converter(void *handle);
PRIVATE void *handle_of(void *own);

/* Changes a handle to the one that dxil-spirv knows, and returns false if there is none. */
PRIVATE bool to_real_converter(void **handle);

PRIVATE enum abi_stage abi_stage_of(const struct dxlift_reflection *reflection);
PRIVATE enum abi_result abi_result_of(enum dxlift_result result);

/* The host's log, for this thread. */
PRIVATE void set_logger(abi_logger *logger, void *user);
PRIVATE void log_to_host(enum abi_log_level level, const char *message);

/* Counts a failure, and tells both logs. */
PRIVATE void report_failure(const struct verdict *verdict, uint64_t name, bool falls_back);

/* Gives the verdict and returns false. A converter stays failed, with its first reason: the host
 * overlooks some results, and must not get a module that lacks what it asked for. */
PRIVATE bool converter_fail(struct converter *converter, enum abi_result result, const char *format,
        ...) __attribute__((format(printf, 3, 4)));
PRIVATE bool converter_out_of_memory(struct converter *converter);
PRIVATE bool converter_has_failed(const struct converter *converter);

#endif
