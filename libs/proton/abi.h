/* The C interface of dxil-spirv 2.66 and later, as far as vkd3d-proton uses it. It is declared here
 * so that the adapter builds without either. Every enum of the interface is 32 bits wide, and its
 * truth values are bytes. */
#ifndef DXLIFT_PROTON_ABI_H
#define DXLIFT_PROTON_ABI_H

#include <stddef.h>
#include <stdint.h>

typedef unsigned char abi_bool;

enum abi_result {
    ABI_OK = 0,
    ABI_OUT_OF_MEMORY = -1,
    ABI_ERROR = -2,
    ABI_UNSUPPORTED = -3,
    ABI_INVALID_SHADER = -4,
    ABI_INVALID_ARGUMENT = -6
};

enum abi_stage {
    ABI_STAGE_NONE = 0,
    ABI_STAGE_VERTEX = 1,
    ABI_STAGE_HULL = 2,
    ABI_STAGE_DOMAIN = 3,
    ABI_STAGE_GEOMETRY = 4,
    ABI_STAGE_PIXEL = 5,
    ABI_STAGE_COMPUTE = 6
};

struct abi_code {
    const void *data;
    size_t size;
};

enum abi_log_level {
    ABI_LOG_WARNING = 1,
    ABI_LOG_ERROR = 2
};

/* `line` ends with a newline. */
typedef void abi_logger(void *user, uint32_t level, const char *line);

/* ---- Resources: the translator describes a range, and the host says where it is ---- */

enum abi_resource_kind {
    ABI_KIND_1D = 1,
    ABI_KIND_2D = 2,
    ABI_KIND_2D_MS = 3,
    ABI_KIND_3D = 4,
    ABI_KIND_CUBE = 5,
    ABI_KIND_1D_ARRAY = 6,
    ABI_KIND_2D_ARRAY = 7,
    ABI_KIND_2D_MS_ARRAY = 8,
    ABI_KIND_CUBE_ARRAY = 9,
    ABI_KIND_TYPED_BUFFER = 10,
    ABI_KIND_RAW = 11,
    ABI_KIND_STRUCTURED = 12,
    ABI_KIND_CONSTANTS = 13,
    ABI_KIND_SAMPLER = 14,
    ABI_KIND_ACCELERATION_STRUCTURE = 16
};

/* A space, register and count of UINT32_MAX stand for the whole descriptor heap. */
struct abi_range {
    uint32_t stage; /* enum abi_stage */
    uint32_t kind;  /* enum abi_resource_kind */
    uint32_t index;
    uint32_t space;
    uint32_t first_register;
    uint32_t count;     /* UINT32_MAX if unbounded. */
    uint32_t alignment; /* What Direct3D guarantees for a raw or structured view; otherwise 0. */
};

struct abi_uav_range {
    struct abi_range range;
    abi_bool has_counter;
};

enum abi_descriptor_type {
    ABI_DESCRIPTOR_USUAL = 0, /* Whichever the kind of resource implies. */
    ABI_DESCRIPTOR_STORAGE_BUFFER = 1,
    ABI_DESCRIPTOR_TEXEL_BUFFER = 2,
    ABI_DESCRIPTOR_ADDRESS = 3,
    ABI_DESCRIPTOR_UNIFORM_BUFFER = 4
};

/* Push data holds the root descriptors' addresses, then words: root constants and table bases. */
struct abi_place {
    uint32_t set;
    uint32_t binding;
    uint32_t root_index; /* Of the address, or of the word with the table's base. */
    struct {
        uint32_t offset; /* From the table's base to the range's first register. */
        abi_bool is_used;
    } heap;
    uint32_t type; /* enum abi_descriptor_type */
};

struct abi_srv_place {
    struct abi_place view;
    struct abi_place offset_buffer;
};

struct abi_uav_place {
    struct abi_place view;
    struct abi_place counter;
    struct abi_place offset_buffer;
};

struct abi_cbv_place {
    union {
        struct abi_place view;
        uint32_t first_word; /* Of root constants. */
    };
    abi_bool is_root_constants;
};

/* Like the callbacks for varyings, these return 0 if the host has no answer. */
typedef abi_bool abi_srv_mapper(void *user, const struct abi_range *, struct abi_srv_place *);
typedef abi_bool abi_uav_mapper(void *user, const struct abi_uav_range *, struct abi_uav_place *);
typedef abi_bool abi_cbv_mapper(void *user, const struct abi_range *, struct abi_cbv_place *);
typedef abi_bool abi_sampler_mapper(void *user, const struct abi_range *, struct abi_place *);

/* Buffers of the host's own, which VK_EXT_descriptor_heap gives it no other way to describe. */
enum abi_meta {
    ABI_META_HEAP_SIZE = 0,
    ABI_META_HEAP_BYTES = 1,
    ABI_META_VIEW_OFFSETS = 2,
    ABI_META_VIEW_MASK = 3
};

enum abi_meta_kind {
    ABI_META_ABSENT = 0,
    ABI_META_UNIFORM_WORD = 3,    /* A uniform buffer that holds the value. */
    ABI_META_UNIFORM_ADDRESS = 4, /* A uniform buffer that holds its address. */
    ABI_META_STORAGE_BUFFER = 5
};

/* ---- Varyings ---- */

struct abi_semantic {
    const char *name;
    uint32_t index;
};

struct abi_varying {
    const char *name;
    uint32_t index;
    uint32_t first_register;
    uint32_t register_count;
};

enum {
    ABI_PER_PRIMITIVE = 1
};

/* Arrives filled in with the translator's own choice. */
struct abi_location {
    uint32_t location;
    uint32_t component;
    uint32_t flags;
};

struct abi_capture {
    uint32_t offset;
    uint32_t stride;
    uint32_t buffer;
    abi_bool is_captured;
};

typedef abi_bool abi_attribute_mapper(void *user, const struct abi_varying *, uint32_t *location);
typedef abi_bool abi_varying_mapper(void *user, const struct abi_varying *, struct abi_location *);
typedef abi_bool abi_capture_mapper(void *user, const struct abi_semantic *, struct abi_capture *);

/* ---- Options: structs that start with their type ---- */

enum abi_option_type {
#define OPTION(number, name, reader) ABI_OPTION_##name = (number),
#include "option_types.def"
};

enum abi_quirk {
#define QUIRK(number, name, switches) ABI_QUIRK_##name = (number),
#include "quirks.def"
};

/* Most options have nothing but some truth values, or some numbers. The host's struct ends after
 * the last one that its type has. */
struct abi_flags_option {
    uint32_t type;
    abi_bool flags[5];
};

struct abi_numbers_option {
    uint32_t type;
    uint32_t numbers[3];
};

struct abi_swizzle_option {
    uint32_t type;
    const uint32_t *swizzles; /* Per render target, two bits for each component. */
    uint32_t count;
};

struct abi_sample_count_option {
    uint32_t type;
    uint32_t value;
    abi_bool is_specialization_id;
};

struct abi_push_buffer_option {
    uint32_t type;
    uint32_t set;
    uint32_t binding;
    abi_bool is_enabled;
};

struct abi_nvapi_option {
    uint32_t type;
    abi_bool is_enabled;
    uint32_t reg;
    uint32_t space;
};

struct abi_view_option {
    uint32_t type;
    abi_bool is_enabled;
    abi_bool is_last_stage; /* Before the rasterizer. */
    /* Specialization ids, or UINT32_MAX. */
    uint32_t view_ids;  /* Two bits for each ViewIndex. */
    uint32_t viewports; /* Eight bits for each view id. */
};

/* ---- Functions ---- */

/* With --wrap, the linker sends the host's calls of a function to WRAP, and REAL to the function.
 */
#define WRAP(name) __wrap_dxil_spv_##name
#define REAL(name) __real_dxil_spv_##name

#define FUNCTION(name, result, ...)                                                                \
    result WRAP(name)(__VA_ARGS__);                                                                \
    result REAL(name)(__VA_ARGS__);
#include "functions.def"

#endif
