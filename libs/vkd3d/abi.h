/* The binary interface of libvkd3d-shader 1.2 to 1.17, as far as the adapter meets it. It is
 * declared here so that the adapter builds without vkd3d. Later releases add struct types and
 * values, but never change a layout. Every enum of the interface is 32 bits wide. */
#ifndef DXLIFT_VKD3D_ABI_H
#define DXLIFT_VKD3D_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum abi_result {
    ABI_OK = 0,
    ABI_ERROR = -1,
    ABI_OUT_OF_MEMORY = -2,
    ABI_INVALID_ARGUMENT = -3,
    ABI_INVALID_SHADER = -4,
    ABI_NOT_IMPLEMENTED = -5
};

/* ---- The request, and the chain that hangs from it ---- */

enum abi_link_type {
    ABI_LINK_REQUEST = 0,
    ABI_LINK_INTERFACE = 1,
    ABI_LINK_DESCRIPTORS = 2,
    ABI_LINK_TARGET = 4,
    ABI_LINK_STREAM_OUTPUT = 5,
    ABI_LINK_OFFSETS = 8,
    ABI_LINK_SIGNATURES = 9,
    ABI_LINK_VARYINGS = 10,
    ABI_LINK_SAMPLER_PAIRS = 11,
    ABI_LINK_PARAMETERS = 12,
    ABI_LINK_TESSELLATION = 13
};

/* Starts every chained struct. Those that receive results are written to. */
struct abi_link {
    uint32_t type; /* enum abi_link_type */
    void *next;
};

struct abi_code {
    const void *data;
    size_t size;
};

enum abi_format {
    ABI_SOURCE_DXBC = 1,
    ABI_TARGET_NONE = 0,
    ABI_TARGET_SPIRV = 1
};

enum abi_option_name {
    ABI_OPTION_STORAGE_BUFFER_UAVS = 2,
    ABI_OPTION_API_VERSION = 4, /* The x of 1.x. */
    ABI_OPTION_READ_WITHOUT_FORMAT = 5,
    ABI_OPTION_LATE_POINT_SIZE = 6,
    ABI_OPTION_LOWER_LEFT_ORIGIN = 9,
    ABI_OPTION_FEATURES = 10
};

enum abi_feature {
    ABI_FEATURE_FLOAT64 = 2
};

/* The API versions at which a default changes. */
enum abi_version {
    ABI_VERSION_DEFAULT = 2,
    ABI_VERSION_MIXED_AND_DOUBLE = 3,
    ABI_VERSION_POINT_SIZE_OPTION = 7,
    ABI_VERSION_FEATURES_OPTION = 11,
    ABI_VERSION_UNTYPED_SAMPLERS = 16
};

enum abi_log_level {
    ABI_LOG_NONE = 0,
    ABI_LOG_ERRORS = 1
};

struct abi_option {
    uint32_t name; /* enum abi_option_name */
    uint32_t value;
};

struct abi_request {
    struct abi_link link;
    struct abi_code source;
    uint32_t source_format; /* enum abi_format */
    uint32_t target_format;
    const struct abi_option *options;
    uint32_t option_count;
    uint32_t log_level; /* enum abi_log_level */
    const char *source_name;
};

/* The adapter's two exports. Whatever they return through a pointer is released with free(). */
typedef int abi_compile_function(
        const struct abi_request *request, struct abi_code *code, char **messages);
typedef int abi_scan_function(const struct abi_request *request, char **messages);

/* ---- Where resources live ---- */

enum abi_visibility {
    ABI_VISIBLE_ALL = 0,
    ABI_VISIBLE_VERTEX = 1,
    ABI_VISIBLE_HULL = 2,
    ABI_VISIBLE_DOMAIN = 3,
    ABI_VISIBLE_GEOMETRY = 4,
    ABI_VISIBLE_PIXEL = 5,
    ABI_VISIBLE_COMPUTE = 1000000000
};

enum abi_binding_flag {
    ABI_BINDS_BUFFER = 1,
    ABI_BINDS_IMAGE = 2
};

struct abi_slot {
    uint32_t set;
    uint32_t binding;
    uint32_t count;
};

struct abi_binding {
    uint32_t resource_class; /* As enum dxlift_class, SRV to SAMPLER. */
    uint32_t space;
    uint32_t reg;
    uint32_t visibility; /* enum abi_visibility */
    uint32_t flags;      /* enum abi_binding_flag */
    struct abi_slot slot;
};

struct abi_counter {
    uint32_t space;
    uint32_t reg;
    uint32_t visibility;
    struct abi_slot slot;
    uint32_t offset;
};

struct abi_push_block {
    uint32_t space;
    uint32_t reg;
    uint32_t visibility;
    uint32_t offset;
    uint32_t size;
};

struct abi_interface {
    struct abi_link link;
    const struct abi_binding *bindings;
    uint32_t binding_count;
    const struct abi_push_block *push_blocks;
    uint32_t push_block_count;
    const void *combined_samplers;
    uint32_t combined_sampler_count;
    const struct abi_counter *counters;
    uint32_t counter_count;
};

#define ABI_NO_TABLE 0xffffffffu

struct abi_offset {
    uint32_t element;
    uint32_t table; /* The word of push data that is added to `element`, or ABI_NO_TABLE. */
};

struct abi_offsets {
    struct abi_link link;
    uint32_t tables_offset; /* In bytes of push data. */
    uint32_t table_count;
    /* Each is NULL, or parallel to its list in struct abi_interface. */
    const struct abi_offset *bindings;
    const struct abi_offset *counters;
};

/* ---- The device and the pipeline ---- */

enum abi_environment {
    ABI_ENVIRONMENT_DEFAULT = 0,
    ABI_ENVIRONMENT_OPENGL = 1,
    ABI_ENVIRONMENT_VULKAN_1_0 = 2,
    ABI_ENVIRONMENT_VULKAN_1_1 = 3
};

enum abi_extension {
    ABI_EXTENSION_DEMOTE = 1,
    ABI_EXTENSION_DESCRIPTOR_INDEXING = 2,
    ABI_EXTENSION_STENCIL_EXPORT = 3,
    ABI_EXTENSION_VIEWPORT_LAYER = 4,
    ABI_EXTENSION_INTERLOCK = 5
};

enum abi_parameter_name {
    ABI_PARAMETER_SAMPLE_COUNT = 1,
    ABI_PARAMETER_ALPHA_TEST = 2,
    ABI_PARAMETER_CLIP_PLANE_MASK = 5,
    ABI_PARAMETER_POINT_SIZE = 14,
    ABI_PARAMETER_POINT_SIZE_MIN = 15,
    ABI_PARAMETER_POINT_SIZE_MAX = 16,
    ABI_PARAMETER_POINT_SPRITE = 17,
    ABI_PARAMETER_FOG_MODE = 18,
    ABI_PARAMETER_FOG_SOURCE = 22
};

enum abi_parameter_kind {
    ABI_KIND_LITERAL = 1,        /* The value's bits. */
    ABI_KIND_SPECIALIZATION = 2, /* The first id. */
    ABI_KIND_BUFFER = 3          /* Set, binding and byte offset. */
};

enum abi_parameter_type {
    ABI_TYPE_UINT = 1,
    ABI_TYPE_FLOAT = 2,
    ABI_TYPE_VEC4 = 3
};

enum abi_comparison {
    ABI_COMPARE_ALWAYS = 8
};

struct abi_short_parameter {
    uint32_t name; /* enum abi_parameter_name */
    uint32_t kind; /* enum abi_parameter_kind */
    uint32_t type; /* enum abi_parameter_type */
    uint32_t word;
};

struct abi_parameter {
    uint32_t name;
    uint32_t kind;
    uint32_t type;
    _Alignas(void *) uint32_t words[4];
};

/* Replaces the parameters of struct abi_target. */
struct abi_parameters {
    struct abi_link link;
    const struct abi_parameter *items;
    uint32_t count;
};

struct abi_target {
    struct abi_link link;
    const char *entry_point;
    uint32_t environment;       /* enum abi_environment */
    const uint32_t *extensions; /* enum abi_extension */
    uint32_t extension_count;
    const struct abi_short_parameter *parameters;
    uint32_t parameter_count;
    bool dual_source;
    const uint32_t *swizzles; /* Per render target, a byte per component: 0 for x to 3 for w. */
    uint32_t swizzle_count;
};

struct abi_capture {
    uint32_t stream;
    const char *semantic;
    uint32_t semantic_index;
    uint8_t first_component;
    uint8_t component_count;
    uint8_t buffer;
};

struct abi_stream_output {
    struct abi_link link;
    const struct abi_capture *captures;
    uint32_t capture_count;
    const uint32_t *strides;
    uint32_t stride_count;
};

/* Sends an output to an input of the next stage. */
struct abi_varying {
    uint32_t output; /* Index in the output signature; past its end for an unwritten input. */
    uint32_t reg;
    uint32_t mask;
};

struct abi_varyings {
    struct abi_link link;
    const struct abi_varying *items;
    uint32_t count;
};

/* ---- Results of a scan ---- */

enum abi_descriptor_flag {
    ABI_DESCRIPTOR_COUNTER = 0x01,
    ABI_DESCRIPTOR_UAV_READ = 0x02,
    ABI_DESCRIPTOR_COMPARISON = 0x04,
    ABI_DESCRIPTOR_ATOMIC = 0x08,
    ABI_DESCRIPTOR_RAW = 0x10
};

struct abi_descriptor {
    uint32_t resource_class;
    uint32_t space;
    uint32_t reg;
    uint32_t dimension;   /* As enum dxlift_dimension, up to CUBE_ARRAY. */
    uint32_t return_type; /* As enum dxlift_return_type. */
    uint32_t flags;       /* enum abi_descriptor_flag */
    uint32_t count;
};

struct abi_descriptors {
    struct abi_link link;
    struct abi_descriptor *items;
    uint32_t count;
};

struct abi_element {
    char *semantic; /* A block of its own. */
    uint32_t semantic_index;
    uint32_t stream;
    uint32_t system_value;   /* As enum dxlift_system_value. */
    uint32_t component_type; /* As enum dxlift_component_type. */
    uint32_t reg;
    uint32_t mask;
    uint32_t used_mask;
    uint32_t min_precision;
};

struct abi_signature {
    struct abi_element *elements;
    uint32_t count;
};

struct abi_signatures {
    struct abi_link link;
    struct abi_signature inputs;
    struct abi_signature outputs;
    struct abi_signature patch_constants;
};

#define ABI_NO_SAMPLER 0xffffffffu

struct abi_sampler_pair {
    uint32_t resource_space;
    uint32_t resource_register;
    uint32_t sampler_space;
    uint32_t sampler_register; /* Or ABI_NO_SAMPLER. */
};

struct abi_sampler_pairs {
    struct abi_link link;
    struct abi_sampler_pair *items;
    uint32_t count;
};

struct abi_tessellation {
    struct abi_link link;
    uint32_t output;       /* As enum dxlift_tessellator_output. */
    uint32_t partitioning; /* As enum dxlift_partitioning. */
};

#endif
