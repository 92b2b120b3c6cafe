/* dxlift: translates Direct3D shader bytecode (DXBC, shader models 4.0 to 5.1) to Vulkan SPIR-V.
 *
 * The library has no global state, never prints and never ends the process. Every function may run
 * on any number of threads at once, and equal input gives equal output. No argument is kept after a
 * call returns, apart from the allocator, which releases what the call made.
 *
 * Zero a struct before filling it: zero is the default of every member. Later releases give meaning
 * to the `reserved` members and to flag bits that are unused now, so those must stay zero. */
#ifndef DXLIFT_H
#define DXLIFT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DXLIFT_VERSION_MAJOR 1
#define DXLIFT_VERSION_MINOR 1
#define DXLIFT_VERSION_PATCH 0

/* A release as one number, which grows from each to the next. */
#define DXLIFT_MAKE_VERSION(major, minor, patch) ((major)*1000000u + (minor)*1000u + (patch))
#define DXLIFT_VERSION_NUMBER                                                                      \
    DXLIFT_MAKE_VERSION(DXLIFT_VERSION_MAJOR, DXLIFT_VERSION_MINOR, DXLIFT_VERSION_PATCH)

#ifndef DXLIFT_API
#define DXLIFT_API
#endif

#define DXLIFT_MESSAGE_SIZE 256

/* A register count with no upper bound. */
#define DXLIFT_UNBOUNDED 0xffffffffu
/* In a binding: matches every register space. */
#define DXLIFT_ANY_SPACE 0xffffffffu
/* Stands for a register, resource or stream where there is none. */
#define DXLIFT_NONE 0xffffffffu

/* Later releases may add codes. */
enum dxlift_result {
    DXLIFT_OK = 0,
    DXLIFT_ERROR_OUT_OF_MEMORY = 1,     /* The allocator failed, or `memory_limit` was reached. */
    DXLIFT_ERROR_INVALID_ARGUMENT = 2,  /* The caller's arguments or options are wrong. */
    DXLIFT_ERROR_INVALID_CONTAINER = 3, /* Not a DXBC container, or a damaged one. */
    DXLIFT_ERROR_CHECKSUM = 4,          /* See DXLIFT_SWITCH_SKIP_CHECKSUM. */
    DXLIFT_ERROR_INVALID_SHADER = 5,    /* The program breaks a rule of Direct3D. */
    DXLIFT_ERROR_DXIL = 6,              /* Shader model 6: a job for a DXIL translator. */
    DXLIFT_ERROR_D3D9 = 7,            /* Shader models 1 to 3: a job for a Direct3D 9 translator. */
    DXLIFT_ERROR_MISSING_FEATURE = 8, /* The shader needs one of `missing_features`. */
    DXLIFT_ERROR_MISSING_BINDING = 9, /* No entry of `bindings` serves a resource. */
    DXLIFT_ERROR_LIMIT = 10,          /* Past a limit of dxlift or of SPIR-V. */
    DXLIFT_ERROR_INVALID_ROOT_SIGNATURE = 11,
    DXLIFT_ERROR_SYNTAX = 12 /* Assembly text; see dxlift_text.h. */
};

/* Why a call failed. Functions that take one accept NULL. */
struct dxlift_error {
    char message[DXLIFT_MESSAGE_SIZE]; /* One line of printable ASCII; empty on success. */
    size_t offset;                     /* Of the fault, in bytes from the start of the input. */
};

/* ---- Translation ---- */

struct dxlift_options;
struct dxlift_stage_io;
struct dxlift_used_binding;

struct dxlift_allocator {
    /* Both or neither; NULL selects malloc() and free(). Blocks must be aligned to 8 bytes. */
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
};

struct dxlift_module {
    /* The SPIR-V words. They start the one block that the module owns, so a host may keep `code`
     * and release it through the allocator instead of calling dxlift_module_free(). */
    uint32_t *code;
    size_t size; /* In bytes. */

    char message[DXLIFT_MESSAGE_SIZE]; /* As in struct dxlift_error. */
    size_t offset;

    /* What the code really uses. */
    const struct dxlift_used_binding *bindings;
    const uint32_t *capabilities; /* SpvCapability values. */
    const uint32_t *specialization_ids;
    uint32_t binding_count;
    uint32_t capability_count;
    uint32_t specialization_id_count;
    uint32_t push_offset; /* The bytes of push data that the module declares. */
    uint32_t push_size;
    uint32_t stage;    /* enum dxlift_stage */
    uint64_t features; /* enum dxlift_feature: enable these on the device. */

    struct dxlift_allocator allocator;
    uint64_t warnings;                /* enum dxlift_warning, with those of the parse. */
    const struct dxlift_stage_io *io; /* The inputs and outputs that the code declares. */
    void *reserved_pointers[16 / sizeof(void *) - 1];
    uint64_t reserved[5];
};

/* Translates one DXBC container to a SPIR-V module.
 *
 * `dxbc` needs no alignment, and `options` may be NULL for the defaults. On failure `module` holds
 * no code and its `message` says why. Either way the call fills all of `module`, which is released
 * with dxlift_module_free(). Out-of-range accesses rely on the device's robustness features. */
DXLIFT_API enum dxlift_result dxlift_translate(const void *dxbc, size_t size,
        const struct dxlift_options *options, struct dxlift_module *module);

/* Releases a module's memory and clears its pointers. Accepts NULL, and a module already freed. */
DXLIFT_API void dxlift_module_free(struct dxlift_module *module);

/* The release, as "major.minor.patch". */
DXLIFT_API const char *dxlift_version(void);

/* The same, as DXLIFT_MAKE_VERSION() gives it. */
DXLIFT_API uint32_t dxlift_version_number(void);

/* A value for shader cache keys: it changes whenever the output for some input can. */
DXLIFT_API uint64_t dxlift_cache_version(void);

struct dxlift_key {
    uint8_t bytes[16];
};

/* A whole key for a shader cache. It covers dxlift_cache_version(), all that `options` holds or
 * points to but the allocator and the memory limit, and the container, and is equal across
 * processes and platforms. With a `dxbc` of NULL it leaves the container out, for a host that has
 * its own hash of it. It does not withstand inputs that are made to collide.
 *
 * It allocates nothing, and checks no more than it needs to read its input. On failure `key` is
 * all zeros. */
DXLIFT_API enum dxlift_result dxlift_cache_key(const void *dxbc, size_t size,
        const struct dxlift_options *options, struct dxlift_key *key, struct dxlift_error *error);

/* A short phrase such as "invalid shader". Never NULL. */
DXLIFT_API const char *dxlift_result_name(enum dxlift_result result);

/* ---- Targets, features and switches ---- */

enum dxlift_target {
    DXLIFT_TARGET_DEFAULT = 0,    /* Vulkan 1.1 */
    DXLIFT_TARGET_VULKAN_1_0 = 1, /* SPIR-V 1.0 */
    DXLIFT_TARGET_VULKAN_1_1 = 2, /* SPIR-V 1.3 */
    DXLIFT_TARGET_VULKAN_1_2 = 3, /* SPIR-V 1.5 */
    DXLIFT_TARGET_VULKAN_1_3 = 4, /* SPIR-V 1.6 */
    DXLIFT_TARGET_VULKAN_1_4 = 5  /* SPIR-V 1.6 */
};

/* Optional device features. Each is assumed unless it is in `missing_features`, and used only by a
 * shader that calls for it. Where one is missing, the fallback after the semicolon applies; with
 * no fallback, the result is DXLIFT_ERROR_MISSING_FEATURE. */
enum dxlift_feature {
    DXLIFT_FEATURE_DEMOTE = 1 << 0,  /* shaderDemoteToHelperInvocation; OpKill */
    DXLIFT_FEATURE_FLOAT64 = 1 << 1, /* shaderFloat64 */
    /* runtimeDescriptorArray, shader*ArrayNonUniformIndexing and
     * shader*TexelBufferArrayDynamicIndexing */
    DXLIFT_FEATURE_DESCRIPTOR_INDEXING = 1 << 2,
    DXLIFT_FEATURE_DEVICE_ADDRESS = 1 << 3,   /* bufferDeviceAddress */
    DXLIFT_FEATURE_STENCIL_EXPORT = 1 << 4,   /* VK_EXT_shader_stencil_export */
    DXLIFT_FEATURE_VIEWPORT_LAYER = 1 << 5,   /* VK_EXT_shader_viewport_index_layer */
    DXLIFT_FEATURE_PIXEL_INTERLOCK = 1 << 6,  /* fragmentShaderPixelInterlock */
    DXLIFT_FEATURE_SAMPLE_INTERLOCK = 1 << 7, /* fragmentShaderSampleInterlock; pixel interlock */
    DXLIFT_FEATURE_SPARSE_RESIDENCY = 1 << 8, /* shaderResourceResidency; always resident */
    DXLIFT_FEATURE_MIN_LOD = 1 << 9,          /* shaderResourceMinLod */
    DXLIFT_FEATURE_INNER_COVERAGE = 1 << 10,  /* fullyCoveredFragmentShaderInputVariable */
    DXLIFT_FEATURE_TRANSFORM_FEEDBACK = 1 << 11, /* transformFeedback */
    DXLIFT_FEATURE_GEOMETRY_STREAMS = 1 << 12,   /* geometryStreams */
    /* shaderStorageImageReadWithoutFormat; a typed UAV that is read is declared R32 */
    DXLIFT_FEATURE_READ_WITHOUT_FORMAT = 1 << 13,
    DXLIFT_FEATURE_WRITE_WITHOUT_FORMAT = 1 << 14, /* shaderStorageImageWriteWithoutFormat */
    DXLIFT_FEATURE_DRAW_PARAMETERS = 1 << 15,      /* shaderDrawParameters */
    DXLIFT_FEATURE_SHADER_CLOCK = 1 << 16,         /* shaderSubgroupClock; the counter reads 0 */
    /* shaderSignedZeroInfNanPreserveFloat32 and ...Float64; the mode is not requested */
    DXLIFT_FEATURE_FLOAT32_SPECIALS = 1 << 17,
    DXLIFT_FEATURE_FLOAT64_SPECIALS = 1 << 18,
    /* maintenance4, which lets an input be narrower than its output; inputs keep the signature's
     * width */
    DXLIFT_FEATURE_NARROW_INPUTS = 1 << 19,
    /* shaderTessellationAndGeometryPointSize; only vertex shaders write `point_size` */
    DXLIFT_FEATURE_LATE_POINT_SIZE = 1 << 20,
    DXLIFT_FEATURE_GEOMETRY = 1 << 21,       /* geometryShader */
    DXLIFT_FEATURE_TESSELLATION = 1 << 22,   /* tessellationShader */
    DXLIFT_FEATURE_CLIP_DISTANCE = 1 << 23,  /* shaderClipDistance */
    DXLIFT_FEATURE_CULL_DISTANCE = 1 << 24,  /* shaderCullDistance */
    DXLIFT_FEATURE_CUBE_ARRAY = 1 << 25,     /* imageCubeArray */
    DXLIFT_FEATURE_SAMPLE_SHADING = 1 << 26, /* sampleRateShading */
    DXLIFT_FEATURE_GATHER_OFFSET = 1 << 27,  /* shaderImageGatherExtended */
    DXLIFT_FEATURE_MULTI_VIEWPORT = 1 << 28, /* multiViewport */
    /* shader{UniformBuffer,StorageBuffer,SampledImage,StorageImage}ArrayDynamicIndexing */
    DXLIFT_FEATURE_DYNAMIC_INDEXING = 1 << 29
};

/* Features that dxlift uses only if they are in `granted_features`. They share the bits of enum
 * dxlift_feature, but are macros, since an enum holds only an int. */
/* vulkanMemoryModel, with or without ...DeviceScope: from Vulkan 1.1 every module declares that
 * model, with the queue family as its widest scope */
#define DXLIFT_FEATURE_MEMORY_MODEL (UINT64_C(1) << 32)
/* shaderFloat16 and shaderInt16: minimum precision is 16 bits, between 32-bit inputs and outputs */
#define DXLIFT_FEATURE_FLOAT16 (UINT64_C(1) << 33)
/* shaderFmaFloat32 of VK_KHR_shader_fma */
#define DXLIFT_FEATURE_FMA (UINT64_C(1) << 34)
/* shaderFmaFloat64 */
#define DXLIFT_FEATURE_FMA64 (UINT64_C(1) << 35)
/* shaderFloat16, shaderRoundingModeRTZFloat16, shaderDenormPreserveFloat16 and
 * shaderSignedZeroInfNanPreserveFloat16, with modes that are independent of those for 32 bits */
#define DXLIFT_FEATURE_HALF_CONVERSION (UINT64_C(1) << 36)
/* shaderRawAccessChains of VK_NV_raw_access_chains */
#define DXLIFT_FEATURE_RAW_ACCESS_CHAINS (UINT64_C(1) << 37)
/* scalarBlockLayout: structured buffers that are bound by address are accessed as vectors */
#define DXLIFT_FEATURE_SCALAR_LAYOUT (UINT64_C(1) << 38)
/* robustBufferAccess2, with no uniform buffer bound with a range over 64 KiB: a constant buffer
 * with computed indices is declared 4 KiB longer, and a clamp into that replaces a test of every
 * load */
#define DXLIFT_FEATURE_ROBUST_BUFFER (UINT64_C(1) << 39)
/* minTexelGatherOffset and maxTexelGatherOffset reach -32 and 31 */
#define DXLIFT_FEATURE_WIDE_GATHER_OFFSET (UINT64_C(1) << 40)
/* fragmentStoresAndAtomics; see `denied_features` */
#define DXLIFT_FEATURE_PIXEL_STORES (UINT64_C(1) << 41)
/* vertexPipelineStoresAndAtomics; see `denied_features` */
#define DXLIFT_FEATURE_VERTEX_STORES (UINT64_C(1) << 42)
/* The parts of DXLIFT_FEATURE_DESCRIPTOR_INDEXING and DXLIFT_FEATURE_DYNAMIC_INDEXING, for a device
 * that misses those but has some of the parts. Samplers go with sampled images. `features` of a
 * module has the assumed feature where the device has it, and otherwise the parts. */
#define DXLIFT_FEATURE_RUNTIME_ARRAY (UINT64_C(1) << 43)
#define DXLIFT_FEATURE_DYNAMIC_SAMPLED_IMAGE (UINT64_C(1) << 44)
#define DXLIFT_FEATURE_DYNAMIC_STORAGE_IMAGE (UINT64_C(1) << 45)
#define DXLIFT_FEATURE_DYNAMIC_UNIFORM_TEXELS (UINT64_C(1) << 46)
#define DXLIFT_FEATURE_DYNAMIC_STORAGE_TEXELS (UINT64_C(1) << 47)
#define DXLIFT_FEATURE_DYNAMIC_UNIFORM_BUFFER (UINT64_C(1) << 48)
#define DXLIFT_FEATURE_DYNAMIC_STORAGE_BUFFER (UINT64_C(1) << 49)
#define DXLIFT_FEATURE_NON_UNIFORM_SAMPLED_IMAGE (UINT64_C(1) << 50)
#define DXLIFT_FEATURE_NON_UNIFORM_STORAGE_IMAGE (UINT64_C(1) << 51)
#define DXLIFT_FEATURE_NON_UNIFORM_UNIFORM_TEXELS (UINT64_C(1) << 52)
#define DXLIFT_FEATURE_NON_UNIFORM_STORAGE_TEXELS (UINT64_C(1) << 53)
#define DXLIFT_FEATURE_NON_UNIFORM_UNIFORM_BUFFER (UINT64_C(1) << 54)
#define DXLIFT_FEATURE_NON_UNIFORM_STORAGE_BUFFER (UINT64_C(1) << 55)

/* All the features of this release that are assumed, all that can be granted, and both. */
#define DXLIFT_ASSUMED_FEATURES ((UINT64_C(1) << 30) - 1)
#define DXLIFT_GRANTABLE_FEATURES (((UINT64_C(1) << 24) - 1) << 32)
#define DXLIFT_ALL_FEATURES (DXLIFT_ASSUMED_FEATURES | DXLIFT_GRANTABLE_FEATURES)

/* Behaviour that a host asks for, per call. */
enum dxlift_switch {
    DXLIFT_SWITCH_SKIP_CHECKSUM = 1 << 0,
    DXLIFT_SWITCH_DEBUG_NAMES = 1 << 1,
    /* Keeps every register in a variable instead of SSA values: a reference for testing. */
    DXLIFT_SWITCH_VARIABLES = 1 << 2,
    /* Raw and structured buffers and counters are R32_UINT texel buffers where the binding leaves
     * the choice open. */
    DXLIFT_SWITCH_TEXEL_BUFFERS = 1 << 3,

    /* Float controls, which many devices lack: ask only for those that the device reports. */
    DXLIFT_SWITCH_FLUSH_DENORMS_32 = 1 << 4, /* shaderDenormFlushToZeroFloat32 */
    DXLIFT_SWITCH_KEEP_DENORMS_64 = 1 << 5,  /* shaderDenormPreserveFloat64 */
    DXLIFT_SWITCH_ROUND_EVEN_32 = 1 << 6,    /* shaderRoundingModeRTEFloat32 */
    DXLIFT_SWITCH_ROUND_EVEN_64 = 1 << 7,    /* shaderRoundingModeRTEFloat64 */
    /* shaderFloatControls2, in place of the *_SPECIALS features. Needs Vulkan 1.1. */
    DXLIFT_SWITCH_FLOAT_CONTROLS_2 = 1 << 8,

    /* Pipeline state. */
    DXLIFT_SWITCH_DUAL_SOURCE = 1 << 9, /* o0 and o1 are the blend sources; others are dropped. */
    DXLIFT_SWITCH_SAMPLE_SHADING = 1 << 10,   /* Runs the pixel shader per sample. */
    DXLIFT_SWITCH_NO_DEPTH_CLAMP = 1 << 11,   /* The pipeline clamps written depth by itself. */
    DXLIFT_SWITCH_LINK_BY_SEMANTIC = 1 << 12, /* Matches `previous_outputs` by name. */

    /* Remedies for particular games and drivers. */
    DXLIFT_SWITCH_RELAXED_PRECISION = 1 << 13, /* Marks minimum-precision float results. */
    DXLIFT_SWITCH_PRECISE = 1 << 14,           /* No contraction anywhere. */
    DXLIFT_SWITCH_EMULATE_SINCOS = 1 << 15,    /* A polynomial instead of the device's. */
    DXLIFT_SWITCH_ZERO_INDEXABLE_TEMPS = 1 << 16,
    DXLIFT_SWITCH_ZERO_NAN_OUTPUTS = 1 << 17, /* Float render targets get 0 for NaN. */
    /* An immediate constant buffer over 64 bytes is read from a DXLIFT_CLASS_IMMEDIATE binding. */
    DXLIFT_SWITCH_IMMEDIATE_BUFFER = 1 << 18,
    /* A multisampled texture declared with exactly one sample is a plain one. */
    DXLIFT_SWITCH_SINGLE_SAMPLE_2D = 1 << 19,
    /* Position, clip and cull distances, tessellation factors and depth are not Invariant. */
    DXLIFT_SWITCH_NO_INVARIANT_POSITION = 1 << 20,
    DXLIFT_SWITCH_NO_SHARED_CLEAR = 1 << 21, /* Shared memory starts undefined. */

    /* Leaves out every optimisation that changes which instructions compute a result: a reference
     * for testing. */
    DXLIFT_SWITCH_NO_OPTIMIZE = 1 << 22,
    /* Adds barriers between dependent accesses to shared memory, for shaders that expect their
     * threads to run in lockstep. */
    DXLIFT_SWITCH_INSERT_BARRIERS = 1 << 23,
    /* The same for UAVs in a compute shader. */
    DXLIFT_SWITCH_INSERT_UAV_BARRIERS = 1 << 24,
    /* Every barrier also orders UAV accesses, across the device. */
    DXLIFT_SWITCH_WIDEN_BARRIERS = 1 << 25,
    /* A sample in varying flow whose derivatives cannot be taken before that flow reads level 0. */
    DXLIFT_SWITCH_VARYING_LEVEL_ZERO = 1 << 26,
    /* A sample_d whose gradients are its coordinates' own derivatives, times one factor, becomes a
     * sample with a bias. */
    DXLIFT_SWITCH_GRADIENTS_AS_BIAS = 1 << 27,
    /* sample_l reads no level of a cube that is smaller than 8 x 8. */
    DXLIFT_SWITCH_CLAMP_CUBE_LEVELS = 1 << 28,
    /* Every computed descriptor index counts as non-uniform. */
    DXLIFT_SWITCH_NON_UNIFORM = 1 << 29,
    /* Asks the driver to unroll no loop. */
    DXLIFT_SWITCH_NO_UNROLL = 1 << 30
};

/* More switches, past the bits of an enum. */
/* rsq gives at most the largest finite float, so that a zero vector normalises to 0. */
#define DXLIFT_SWITCH_FINITE_RSQ (UINT64_C(1) << 31)
/* utof avoids OpConvertUToF on values of 2^31 and more, which some drivers take as signed. */
#define DXLIFT_SWITCH_REPAIR_UTOF (UINT64_C(1) << 32)
/* ftoi and ftou trust the device's conversion to saturate and to give 0 for NaN, which Vulkan does
 * not promise. */
#define DXLIFT_SWITCH_NATIVE_FLOAT_TO_INT (UINT64_C(1) << 33)
/* min, max and _sat test for NaN themselves. Without float-controls-2, Vulkan lets a driver assume
 * that NMin, NMax and NClamp see none. */
#define DXLIFT_SWITCH_EXPLICIT_NAN (UINT64_C(1) << 34)
/* Under DXLIFT_SWITCH_PRECISE, every mad is fused instead of split. */
#define DXLIFT_SWITCH_FUSED_MAD (UINT64_C(1) << 35)
/* A centroid input of a partly covered pixel is taken at its first covered sample, not at any
 * covered point. Needs `sample_count`. */
#define DXLIFT_SWITCH_EXACT_CENTROID (UINT64_C(1) << 36)
/* The sum of msad wraps instead of saturating; Direct3D allows either. */
#define DXLIFT_SWITCH_WRAP_MSAD (UINT64_C(1) << 37)

/* The name of one bit as the command line spells it ("demote"), or NULL for any other value. */
DXLIFT_API const char *dxlift_feature_name(uint64_t feature);
DXLIFT_API const char *dxlift_switch_name(uint64_t switch_bit);

/* A malformed shader that dxlift repaired, or a fallback that can change a result. Later releases
 * may add bits. */
enum dxlift_warning {
    DXLIFT_WARNING_REPEATED_CHUNK = 1 << 0,
    DXLIFT_WARNING_UNDECLARED_RESOURCE = 1 << 1,
    DXLIFT_WARNING_UNLISTED_VARYING = 1 << 2,
    DXLIFT_WARNING_REGISTER_OUTSIDE_RANGE = 1 << 3,
    DXLIFT_WARNING_UNDEFINED_SAMPLE = 1 << 4,
    DXLIFT_WARNING_VARYING_DERIVATIVE = 1 << 5,
    DXLIFT_WARNING_MISSING_INPUT = 1 << 6,
    DXLIFT_WARNING_ALWAYS_RESIDENT = 1 << 7,
    DXLIFT_WARNING_ASSUMED_FORMAT = 1 << 8,
    DXLIFT_WARNING_NO_CLOCK = 1 << 9,
    DXLIFT_WARNING_POINT_SIZE_DROPPED = 1 << 10,
    DXLIFT_WARNING_PATCH_TRUNCATED = 1 << 11,
    DXLIFT_WARNING_UNKNOWN_BUFFER_SIZE = 1 << 12,
    DXLIFT_WARNING_VARYING_BARRIER = 1 << 13,
    DXLIFT_WARNING_DAMAGED_CLASSES = 1 << 14,
    DXLIFT_WARNING_TOO_MANY_OUTPUTS = 1 << 15
};

/* For one bit, a name such as "repeated-chunk" and a sentence; NULL for any other value. */
DXLIFT_API const char *dxlift_warning_name(uint64_t warning);
DXLIFT_API const char *dxlift_warning_text(uint64_t warning);

/* ---- Terms of Direct3D; the values are those of the bytecode ---- */

enum dxlift_stage {
    DXLIFT_STAGE_PIXEL = 0,
    DXLIFT_STAGE_VERTEX = 1,
    DXLIFT_STAGE_GEOMETRY = 2,
    DXLIFT_STAGE_HULL = 3,
    DXLIFT_STAGE_DOMAIN = 4,
    DXLIFT_STAGE_COMPUTE = 5
};

enum dxlift_dimension {
    DXLIFT_DIMENSION_NONE = 0,
    DXLIFT_DIMENSION_BUFFER = 1,
    DXLIFT_DIMENSION_1D = 2,
    DXLIFT_DIMENSION_2D = 3,
    DXLIFT_DIMENSION_2D_MS = 4,
    DXLIFT_DIMENSION_3D = 5,
    DXLIFT_DIMENSION_CUBE = 6,
    DXLIFT_DIMENSION_1D_ARRAY = 7,
    DXLIFT_DIMENSION_2D_ARRAY = 8,
    DXLIFT_DIMENSION_2D_MS_ARRAY = 9,
    DXLIFT_DIMENSION_CUBE_ARRAY = 10,
    DXLIFT_DIMENSION_RAW = 11,
    DXLIFT_DIMENSION_STRUCTURED = 12
};

enum dxlift_return_type {
    DXLIFT_RETURN_NONE = 0,
    DXLIFT_RETURN_UNORM = 1,
    DXLIFT_RETURN_SNORM = 2,
    DXLIFT_RETURN_SINT = 3,
    DXLIFT_RETURN_UINT = 4,
    DXLIFT_RETURN_FLOAT = 5,
    DXLIFT_RETURN_MIXED = 6,
    DXLIFT_RETURN_DOUBLE = 7
};

enum dxlift_primitive {
    DXLIFT_PRIMITIVE_NONE = 0,
    DXLIFT_PRIMITIVE_POINT = 1,
    DXLIFT_PRIMITIVE_LINE = 2,
    DXLIFT_PRIMITIVE_TRIANGLE = 3,
    DXLIFT_PRIMITIVE_LINE_ADJACENCY = 6,
    DXLIFT_PRIMITIVE_TRIANGLE_ADJACENCY = 7,
    DXLIFT_PRIMITIVE_PATCH_1 = 8 /* A patch of n points is PATCH_1 + n - 1. */
};

enum dxlift_topology {
    DXLIFT_TOPOLOGY_NONE = 0,
    DXLIFT_TOPOLOGY_POINT_LIST = 1,
    DXLIFT_TOPOLOGY_LINE_STRIP = 3,
    DXLIFT_TOPOLOGY_TRIANGLE_STRIP = 5
};

enum dxlift_domain {
    DXLIFT_DOMAIN_NONE = 0,
    DXLIFT_DOMAIN_ISOLINE = 1,
    DXLIFT_DOMAIN_TRIANGLE = 2,
    DXLIFT_DOMAIN_QUAD = 3
};

enum dxlift_partitioning {
    DXLIFT_PARTITIONING_NONE = 0,
    DXLIFT_PARTITIONING_INTEGER = 1,
    DXLIFT_PARTITIONING_POW2 = 2,
    DXLIFT_PARTITIONING_FRACTIONAL_ODD = 3,
    DXLIFT_PARTITIONING_FRACTIONAL_EVEN = 4
};

enum dxlift_tessellator_output {
    DXLIFT_TESSELLATOR_NONE = 0,
    DXLIFT_TESSELLATOR_POINT = 1,
    DXLIFT_TESSELLATOR_LINE = 2,
    DXLIFT_TESSELLATOR_TRIANGLE_CW = 3,
    DXLIFT_TESSELLATOR_TRIANGLE_CCW = 4
};

enum dxlift_system_value {
    DXLIFT_SV_NONE = 0,
    DXLIFT_SV_POSITION = 1,
    DXLIFT_SV_CLIP_DISTANCE = 2,
    DXLIFT_SV_CULL_DISTANCE = 3,
    DXLIFT_SV_LAYER = 4,
    DXLIFT_SV_VIEWPORT = 5,
    DXLIFT_SV_VERTEX_ID = 6,
    DXLIFT_SV_PRIMITIVE_ID = 7,
    DXLIFT_SV_INSTANCE_ID = 8,
    DXLIFT_SV_FRONT_FACE = 9,
    DXLIFT_SV_SAMPLE_INDEX = 10,
    DXLIFT_SV_QUAD_EDGE = 11,
    DXLIFT_SV_QUAD_INSIDE = 12,
    DXLIFT_SV_TRIANGLE_EDGE = 13,
    DXLIFT_SV_TRIANGLE_INSIDE = 14,
    DXLIFT_SV_LINE_DETAIL = 15,
    DXLIFT_SV_LINE_DENSITY = 16,
    DXLIFT_SV_TARGET = 64,
    DXLIFT_SV_DEPTH = 65,
    DXLIFT_SV_COVERAGE = 66,
    DXLIFT_SV_DEPTH_GREATER_EQUAL = 67,
    DXLIFT_SV_DEPTH_LESS_EQUAL = 68,
    DXLIFT_SV_STENCIL_REF = 69,
    DXLIFT_SV_INNER_COVERAGE = 70
};

enum dxlift_component_type {
    DXLIFT_COMPONENT_UNKNOWN = 0,
    DXLIFT_COMPONENT_UINT = 1,
    DXLIFT_COMPONENT_SINT = 2,
    DXLIFT_COMPONENT_FLOAT = 3
};

struct dxlift_signature_element {
    const char *semantic; /* Any bytes: escape it before printing. */
    uint32_t semantic_index;
    uint32_t stream;
    /* enum dxlift_system_value. For pixel outputs, which FXC leaves 0, it follows the semantic. */
    uint32_t system_value;
    uint32_t component_type; /* enum dxlift_component_type */
    uint32_t reg;            /* DXLIFT_NONE for depth, coverage and the like. */
    uint8_t mask;
    uint8_t used_mask;     /* The components that are read (inputs) or written (outputs). */
    uint8_t min_precision; /* D3D_MIN_PRECISION */
    uint8_t reserved;
};

struct dxlift_signature {
    const struct dxlift_signature_element *elements;
    uint32_t count;
};

/* ---- Bindings ---- */

enum dxlift_class {
    DXLIFT_CLASS_SRV = 0,
    DXLIFT_CLASS_UAV = 1,
    DXLIFT_CLASS_CBV = 2,
    DXLIFT_CLASS_SAMPLER = 3,
    DXLIFT_CLASS_COUNTER = 4, /* Of the UAV with the same space and register. */
    /* The next two are bound like a constant buffer at space 0, register 0. */
    DXLIFT_CLASS_IMMEDIATE = 5, /* The host fills it from dxlift_reflection.immediate_data. */
    /* Class linkage: two words per interface slot. The first packs the instance's bases (bits 0-3
     * constant buffer, 4-7 sampler, 8-15 texture, 16-31 offset in the constant buffer), the second
     * is the number of its function table. */
    DXLIFT_CLASS_INSTANCES = 6
};

/* The first word of an interface slot. `offset` counts vectors of 16 bytes. */
#define DXLIFT_INSTANCE_BASES(constant_buffer, offset, texture, sampler)                           \
    (((uint32_t)(constant_buffer)&15) | ((uint32_t)(sampler)&15) << 4                              \
            | ((uint32_t)(texture)&255) << 8 | (uint32_t)(offset) << 16)

/* The Vulkan forms that a resource can take. Textures need IMAGE and typed buffers TEXEL_BUFFER.
 * Raw and structured buffers and counters take STORAGE_BUFFER or TEXEL_BUFFER; constant buffers
 * take UNIFORM_BUFFER or STORAGE_BUFFER, in that order of preference. Samplers match any. */
enum dxlift_shape {
    DXLIFT_SHAPE_IMAGE = 1 << 0,
    DXLIFT_SHAPE_TEXEL_BUFFER = 1 << 1,
    DXLIFT_SHAPE_STORAGE_BUFFER = 1 << 2,
    DXLIFT_SHAPE_UNIFORM_BUFFER = 1 << 3
};

/* Where the registers of a binding live; n is a register's distance from `first_register`. */
enum dxlift_binding_kind {
    /* Descriptor (`set`, `binding` + n). A declared range is an array at its first register's. */
    DXLIFT_BIND_FLAT = 0,
    /* Element `element` + n of the descriptor array (`set`, `binding`). */
    DXLIFT_BIND_ARRAY = 1,
    /* As ARRAY, plus the word at `push_offset`. Always a runtime array. */
    DXLIFT_BIND_HEAP = 2,
    /* A constant buffer of `size` bytes at `push_offset`; size 0 means as the shader declares. */
    DXLIFT_BIND_ROOT_CONSTANTS = 3,
    /* A constant, raw or structured buffer or a counter at the 64-bit device address at
     * `push_offset`. Bounds are not checked. A counter at address 0 is left alone and gives 0. */
    DXLIFT_BIND_ADDRESS = 4,
    /* A counter whose address lies in the storage buffer (`set`, `binding`), at `size` bytes times
     * the element that HEAP would give. */
    DXLIFT_BIND_ADDRESS_TABLE = 5,
    /* The next number of `automatic`, given out in the order of dxlift_reflection.resources. */
    DXLIFT_BIND_AUTOMATIC = 6,
    /* No resource, but a UAV register that a vendor's library reserves for its instructions, as
     * NVAPI does. A shader that uses it is DXLIFT_ERROR_MISSING_FEATURE. */
    DXLIFT_BIND_VENDOR_EXTENSION = 7
};

enum dxlift_binding_flag {
    DXLIFT_BINDING_RUNTIME_ARRAY = 1 << 0, /* ARRAY: unsized, even for a bounded range. */
    DXLIFT_BINDING_16_BIT_INDEX = 1 << 1,  /* HEAP: `push_offset` holds 16 bits, 2-aligned. */
    DXLIFT_BINDING_OFFSET_BUFFER = 1 << 2, /* ARRAY, HEAP: buffers go through `offset_buffer`. */
    /* ADDRESS_TABLE: the entry's slot is a uniform buffer that starts with the table's address. */
    DXLIFT_BINDING_INDIRECT_TABLE = 1 << 3
};

/* Serves a declared range if it covers all its registers (the first one of an unbounded range), in
 * a shape that the resource can take. The first entry that does is used, but a raw or structured
 * buffer that is read with a status takes the first that gives it a texel buffer, AUTOMATIC ones
 * aside. A class instance's range may also be served by several ARRAY or HEAP entries of one
 * descriptor array; the module then reports each. An unbounded range that no other entry serves may
 * take a ROOT_CONSTANTS or ADDRESS entry of one register, as its only element. */
struct dxlift_binding {
    uint32_t resource_class; /* enum dxlift_class */
    uint32_t space;          /* Or DXLIFT_ANY_SPACE. */
    uint32_t first_register;
    uint32_t count;      /* Registers covered; 0 means 1. May be DXLIFT_UNBOUNDED. */
    uint32_t stage_mask; /* 1 << enum dxlift_stage; 0 means all. */
    uint32_t shapes;     /* enum dxlift_shape; 0 means all. */
    uint32_t kind;       /* enum dxlift_binding_kind */
    uint32_t flags;      /* enum dxlift_binding_flag */
    uint32_t set;
    uint32_t binding;
    uint32_t element;
    uint32_t push_offset; /* In bytes: a multiple of 4, or of 8 for an address. */
    /* See the kinds. For any constant buffer, reads from `size` bytes on give 0, unless it is 0. */
    uint32_t size;
    /* enum dxlift_dimension of the view that is really bound to a texture SRV, where it differs
     * from the declaration in being an array or multisampled. 0 means as declared. */
    uint32_t dimension;
    uint32_t table_offset; /* ADDRESS_TABLE: of the address in its `size` bytes; a multiple of 8. */
    /* enum dxlift_shape: these win where the entry offers several that the resource can take. */
    uint16_t preferred_shapes;
    uint8_t reserved[2];
};

/* The values are those of VkDescriptorType. */
enum dxlift_descriptor_type {
    DXLIFT_DESCRIPTOR_SAMPLER = 0,
    DXLIFT_DESCRIPTOR_SAMPLED_IMAGE = 2,
    DXLIFT_DESCRIPTOR_STORAGE_IMAGE = 3,
    DXLIFT_DESCRIPTOR_UNIFORM_TEXEL_BUFFER = 4,
    DXLIFT_DESCRIPTOR_STORAGE_TEXEL_BUFFER = 5,
    DXLIFT_DESCRIPTOR_UNIFORM_BUFFER = 6,
    DXLIFT_DESCRIPTOR_STORAGE_BUFFER = 7,
    DXLIFT_DESCRIPTOR_NONE = 255 /* Root constants and addresses. */
};

/* One resource that a module uses, or one of the host's own buffers (class DXLIFT_NONE). */
struct dxlift_used_binding {
    uint32_t resource_class; /* enum dxlift_class */
    uint32_t space;
    uint32_t first_register;
    uint32_t count;
    uint32_t resource;        /* Index in dxlift_reflection.resources, or DXLIFT_NONE. */
    uint32_t entry;           /* Index in dxlift_options.bindings, or DXLIFT_NONE. */
    uint32_t descriptor_type; /* enum dxlift_descriptor_type */
    uint32_t set;
    uint32_t binding;
    uint32_t element;          /* That of `first_register`, less any heap base. */
    uint32_t descriptor_count; /* Of the variable: 1, an array's length, or DXLIFT_UNBOUNDED. */
    uint32_t reserved[5];
};

struct dxlift_descriptor_slot {
    uint32_t set;
    uint32_t binding;
};

/* ---- Pipeline state ---- */

enum dxlift_parameter_source {
    DXLIFT_PARAMETER_DEFAULT = 0,
    DXLIFT_PARAMETER_LITERAL = 1,        /* `value` */
    DXLIFT_PARAMETER_SPECIALIZATION = 2, /* Constant `id`, which defaults to `value`. */
    DXLIFT_PARAMETER_PUSH_DATA = 3,      /* The word at byte `offset`. */
    DXLIFT_PARAMETER_UNIFORM_BUFFER = 4, /* The word at byte `offset` of `buffer`. */
    /* The number of whole elements of `value` bytes in the storage buffer `buffer`. `value` is a
     * multiple of 4, up to 65536. */
    DXLIFT_PARAMETER_BUFFER_LENGTH = 5
};

/* An unsigned number that the host supplies. */
struct dxlift_parameter {
    uint32_t source; /* enum dxlift_parameter_source */
    uint32_t value;
    uint32_t id;
    uint32_t offset;
    struct dxlift_descriptor_slot buffer;
};

/* Indices in dxlift_options.parameters. */
enum dxlift_parameter_index {
    /* The highest element of a heap that a computed register may reach; a higher one is clamped. */
    DXLIFT_INDEX_HEAP_LIMIT = 0,
    DXLIFT_INDEX_SAMPLER_HEAP_LIMIT = 1,
    /* The bits of a float that caps tessellation factors, beside `max_tess_factor`. One that is
     * not above 0 caps nothing. */
    DXLIFT_INDEX_MAX_TESS_FACTOR = 2,
    /* View instancing, which needs the multiview feature. VIEW_IDS has two bits for each Vulkan
     * view: its view id. VIEW_VIEWPORTS has a byte for each view id, which is added to the viewport
     * index; give it to the last stage before the rasterizer only. */
    DXLIFT_INDEX_VIEW_IDS = 3,
    DXLIFT_INDEX_VIEW_VIEWPORTS = 4
};

enum dxlift_swizzle {
    DXLIFT_SWIZZLE_IDENTITY = 0,
    DXLIFT_SWIZZLE_X = 1,
    DXLIFT_SWIZZLE_Y = 2,
    DXLIFT_SWIZZLE_Z = 3,
    DXLIFT_SWIZZLE_W = 4
};

/* As D3D12_SO_DECLARATION_ENTRY. Offsets accumulate per buffer. */
struct dxlift_stream_output_entry {
    const char *semantic; /* Compared without case. NULL leaves a gap. */
    uint32_t semantic_index;
    uint32_t stream;
    uint32_t first_component; /* Counted from the element's first. */
    uint32_t component_count;
    uint32_t buffer; /* 0 to 3 */
    uint32_t reserved;
};

/* A vertex attribute that the pipeline binds. */
struct dxlift_vertex_attribute {
    uint32_t location;
    uint32_t component_type; /* enum dxlift_component_type: that which its format gives a shader. */
    uint32_t reserved[2];
};

struct dxlift_options {
    uint32_t target; /* enum dxlift_target */
    /* minStorageBufferOffsetAlignment. A raw or structured buffer that Direct3D aligns less (16, or
     * the lowest bit of the stride) is a storage buffer only through an offset buffer. */
    uint32_t storage_buffer_alignment;
    /* enum dxlift_feature. Write it as ~(uint64_t)supported: unknown bits are allowed, and keep a
     * later release from assuming a feature that the host has never heard of. */
    uint64_t missing_features;
    uint64_t switches;       /* enum dxlift_switch */
    const char *entry_point; /* NULL means "main". */

    struct dxlift_allocator allocator;
    size_t memory_limit; /* The most bytes that one call holds at a time; 0 means no limit. */

    /* If NULL, every resource is AUTOMATIC. Otherwise a used resource that no entry serves is
     * DXLIFT_ERROR_MISSING_BINDING. Options that by accident put two things which the module uses
     * in one slot or in the same push data, or whose numbers pass 2^32, are
     * DXLIFT_ERROR_INVALID_ARGUMENT. */
    const struct dxlift_binding *bindings;
    uint32_t binding_count;
    struct dxlift_descriptor_slot automatic; /* The set, and the first number to give out. */
    /* A storage buffer with four words per array element: the view's byte offset and byte length
     * (storage buffers), then its texel offset and texel count (texel buffers). */
    struct dxlift_descriptor_slot offset_buffer;
    /* If not 0, push data lies in the uniform buffer `push_buffer`, not in push constants. */
    uint32_t use_push_buffer;
    struct dxlift_descriptor_slot push_buffer;

    /* The rest applies to the stages that it concerns, and others ignore it. */

    /* What the stage before writes; for a vertex shader, the bound attributes. Inputs take its
     * types and widths, and those that it lacks read 0. */
    const struct dxlift_signature *previous_outputs;
    struct dxlift_parameter sample_count;   /* Of the rasterizer; the default is 1. */
    struct dxlift_parameter layer_count;    /* If given, a layer from here on becomes 0. */
    struct dxlift_parameter viewport_count; /* Likewise. */
    /* Per render target: component i takes the shader's component [i] (enum dxlift_swizzle). */
    uint8_t output_swizzles[8][4];
    uint32_t flat_inputs;  /* Bit n: pixel input register n is not interpolated. */
    float point_size;      /* If not 0, vertex, domain and geometry shaders write it. */
    float max_tess_factor; /* 0 means 64. */
    /* The location of the first patch constant; 0 means after the last control point register.
     * Registers that would pass location 31 take free components below it. */
    uint32_t patch_location;

    /* Give these to the last stage before the rasterizer only. */
    const struct dxlift_stream_output_entry *stream_output;
    uint32_t stream_output_count;
    uint32_t stream_output_strides[4]; /* In bytes; 0 means the sum of that buffer's entries. */
    /* 0 to 3, or DXLIFT_NONE. A pixel shader needs it too, to find its `previous_outputs`. */
    uint32_t rasterized_stream;
    /* If a point, a line or a triangle (enum dxlift_primitive), the result is not the given vertex
     * or domain shader but a geometry shader that passes its outputs on, for stream output. It
     * drops adjacent vertices. For this dxlift_translate() also takes a container with an output
     * signature and no program. */
    uint32_t pass_through_primitive;
    /* enum dxlift_primitive that really reaches a geometry shader's code; 0 means as declared. */
    uint32_t input_primitive;

    /* Of DXLIFT_GRANTABLE_FEATURES, those that the device has enabled. Other bits are ignored. */
    uint64_t granted_features;
    /* PIXEL_STORES and VERTEX_STORES have no fallback, so a shader that needs one is translated
     * unless it is in here. `features` of the module lists it only if it was granted. */
    uint64_t denied_features;

    /* Two other ways to give `previous_outputs`; at most one of the three may be set. Only vertex
     * shaders read `attributes`, where a count of 0 means that none is bound, and they ignore
     * `previous_io`. `previous_io` is of the stage directly before, which may be a pass-through
     * geometry shader. With it, a domain shader needs no `patch_location`. */
    const struct dxlift_stage_io *previous_io;
    const struct dxlift_vertex_attribute *attributes;
    /* By enum dxlift_parameter_index. Those from `parameter_count` on are DEFAULT. */
    const struct dxlift_parameter *parameters;
    uint32_t attribute_count;
    uint32_t parameter_count;
    /* Bit n: a mesh shader writes the pixel input at location n per primitive. Needs Vulkan 1.2
     * and VK_EXT_mesh_shader. */
    uint32_t per_primitive_inputs;

    uint32_t reserved[25 - 3 * sizeof(void *) / 4];
};

/* ---- Linking stages ---- */

enum dxlift_varying_flag {
    DXLIFT_VARYING_PATCH = 1 << 0,
    DXLIFT_VARYING_FLAT = 1 << 1,
    DXLIFT_VARYING_CAPTURE_ONLY = 1 << 2, /* A copy for stream output, which no stage reads. */
    /* A copy of a built-in that may hold another value, as a clamped tessellation factor does. A
     * consumer that has the report as `previous_io` reads the copy. */
    DXLIFT_VARYING_EXACT_COPY = 1 << 3
};

/* An input or output of a module. A built-in that holds several signature elements, such as
 * ClipDistance, is listed once for each. */
struct dxlift_varying {
    const char *semantic; /* Any bytes; NULL if no signature element names it. */
    uint32_t semantic_index;
    uint32_t system_value; /* enum dxlift_system_value */
    uint32_t reg;          /* DXLIFT_NONE if it has no register. */
    uint32_t stream;
    uint32_t location;       /* DXLIFT_NONE for a built-in. */
    uint32_t builtin;        /* SpvBuiltIn, or DXLIFT_NONE. */
    uint32_t component_type; /* enum dxlift_component_type */
    uint32_t flags;          /* enum dxlift_varying_flag */
    uint8_t register_mask;
    uint8_t first_component; /* In the location, or the first element of a built-in array. */
    uint8_t component_count;
    uint8_t vertex_count; /* 0 unless it is an array of vertices. */
    uint32_t reserved[3];
};

/* A module's real interface, with the inputs that it reads in the order of their first use. It lies
 * in the module's block, and a host may copy it. */
struct dxlift_stage_io {
    const struct dxlift_varying *inputs;
    const struct dxlift_varying *outputs;
    uint32_t input_count;
    uint32_t output_count;
    uint32_t stage;             /* enum dxlift_stage */
    uint32_t rasterized_stream; /* 0 to 3, or DXLIFT_NONE. */
    /* enum dxlift_primitive that a geometry shader takes, and that a hull shader has the
     * tessellator make; else NONE. */
    uint32_t input_primitive;
    uint32_t output_primitive;
    uint32_t reserved[6];
};

/* DXLIFT_OK if two modules can be linked as they are, and each input gets what Direct3D would give
 * it. Otherwise DXLIFT_ERROR_INVALID_ARGUMENT, and the message names the first input that does not:
 * translate the consumer again, with the producer as `previous_io`. Ask with a consumer that was
 * made for no producer, since one that was may have dropped inputs. Of `options`, which may be
 * NULL, it reads the features and DXLIFT_SWITCH_LINK_BY_SEMANTIC. */
DXLIFT_API enum dxlift_result dxlift_stages_link(const struct dxlift_stage_io *producer,
        const struct dxlift_stage_io *consumer, const struct dxlift_options *options,
        struct dxlift_error *error);

/* The same for a vertex shader and the `attributes` of `options`. */
DXLIFT_API enum dxlift_result dxlift_attributes_link(const struct dxlift_stage_io *vertex_shader,
        const struct dxlift_options *options, struct dxlift_error *error);

/* ---- Parsing once, and reflection ---- */

enum dxlift_resource_flag {
    DXLIFT_RESOURCE_USED = 1 << 0, /* By an instruction that can run. */
    DXLIFT_RESOURCE_READ = 1 << 1, /* Atomics both read and write. */
    DXLIFT_RESOURCE_WRITTEN = 1 << 2,
    DXLIFT_RESOURCE_ATOMIC = 1 << 3,
    DXLIFT_RESOURCE_COUNTER = 1 << 4, /* A UAV whose counter is used. */
    DXLIFT_RESOURCE_COHERENT = 1 << 5,
    DXLIFT_RESOURCE_RASTERIZER_ORDERED = 1 << 6,
    DXLIFT_RESOURCE_FEEDBACK = 1 << 7,      /* A load asks for residency. */
    DXLIFT_RESOURCE_COMPARISON = 1 << 8,    /* A comparison sampler. */
    DXLIFT_RESOURCE_DYNAMIC = 1 << 9,       /* A constant buffer read at computed offsets. */
    DXLIFT_RESOURCE_READ_AS_BITS = 1 << 10, /* A constant buffer read other than as floats. */
    DXLIFT_RESOURCE_VOLATILE = 1 << 11,     /* A UAV with a `precise` load. */
    /* Not declared: stands for all the registers that a class instance can select. */
    DXLIFT_RESOURCE_OF_INSTANCE = 1 << 12
};

/* What all the accesses to a UAV have in common, if their order cannot change a result. Two draws
 * or dispatches need no barrier between them for a view that both use with the same commutation and
 * the same `stored_value`, unless it is NONE. Later releases may add values. */
enum dxlift_commutation {
    DXLIFT_COMMUTATION_NONE = 0, /* Order matters, or there is no access. */
    DXLIFT_COMMUTATION_LOAD = 1,
    DXLIFT_COMMUTATION_STORE = 2, /* Every component that is stored is `stored_value`. */
    /* Atomics of one kind, whose results nothing reads. A counter can have ADD. */
    DXLIFT_COMMUTATION_ADD = 3,
    DXLIFT_COMMUTATION_AND = 4,
    DXLIFT_COMMUTATION_OR = 5,
    DXLIFT_COMMUTATION_XOR = 6,
    DXLIFT_COMMUTATION_SIGNED_MIN = 7,
    DXLIFT_COMMUTATION_SIGNED_MAX = 8,
    DXLIFT_COMMUTATION_UNSIGNED_MIN = 9,
    DXLIFT_COMMUTATION_UNSIGNED_MAX = 10
};

/* A range of registers that needs a binding. */
struct dxlift_resource {
    uint32_t resource_class; /* enum dxlift_class */
    uint32_t space;
    uint32_t first_register;
    uint32_t count;        /* Or DXLIFT_UNBOUNDED. */
    uint32_t dimension;    /* enum dxlift_dimension */
    uint32_t return_type;  /* enum dxlift_return_type */
    uint32_t sample_count; /* As declared; 0 means any. */
    uint32_t size;         /* In bytes: of a constant buffer (0 if unknown), or of a structure. */
    uint32_t flags;        /* enum dxlift_resource_flag */
    uint32_t commutation;  /* enum dxlift_commutation: of a UAV or a counter. */
    uint32_t stored_value;
    uint32_t reserved[1];
};

/* An SRV and a sampler that one instruction uses. Pairs are listed in the order of first use. */
struct dxlift_sampler_pair {
    uint32_t resource; /* Indices in dxlift_reflection.resources. */
    uint32_t sampler;  /* DXLIFT_NONE for a load or a query. */
    /* Which register of each range; DXLIFT_NONE where the shader computes it. */
    uint32_t resource_register;
    uint32_t sampler_register;
};

/* A class that can stand behind an interface. Its sizes are those of one instance. */
struct dxlift_class_type {
    const char *name; /* Any bytes: escape it before printing. */
    uint32_t constant_vectors;
    uint32_t textures;
    uint32_t samplers;
    uint32_t reserved;
};

/* A variable of a class, as ID3D11ClassLinkage::GetClassInstance() finds it. The bases of element n
 * of an array lie n times its type's sizes after these. */
struct dxlift_class_instance {
    const char *name; /* Any bytes. */
    uint32_t type;    /* Index in dxlift_class_linkage.types. */
    uint32_t element_count;
    uint32_t constant_buffer;
    uint32_t constant_offset; /* In vectors. */
    uint32_t texture;         /* Each base is DXLIFT_NONE if the instance has no such member. */
    uint32_t sampler;
};

/* The function table that an interface slot needs for an instance of a type. */
struct dxlift_function_table {
    uint32_t type; /* Index in dxlift_class_linkage.types. */
    uint32_t table;
};

/* A variable of an interface, or an array of them. */
struct dxlift_interface {
    const struct dxlift_function_table *tables;
    uint32_t table_count;
    uint32_t first_slot;
    uint32_t slot_count;
    uint32_t reserved;
};

/* The IFCE chunk. The lists are empty without one, and with DXLIFT_WARNING_DAMAGED_CLASSES. */
struct dxlift_class_linkage {
    const struct dxlift_class_type *types;
    const struct dxlift_class_instance *instances;
    const struct dxlift_interface *interfaces; /* In the order of their slots. */
    uint32_t type_count;
    uint32_t instance_count;
    uint32_t interface_count;
    uint32_t reserved;
};

enum dxlift_shader_flag {
    DXLIFT_SHADER_DISCARDS = 1 << 0,
    DXLIFT_SHADER_EARLY_DEPTH = 1 << 1,
    DXLIFT_SHADER_PER_SAMPLE = 1 << 2,
    DXLIFT_SHADER_WRITES_DEPTH = 1 << 3,
    DXLIFT_SHADER_WRITES_STENCIL = 1 << 4,
    DXLIFT_SHADER_WRITES_COVERAGE = 1 << 5,
    DXLIFT_SHADER_WRITES_LAYER = 1 << 6,
    DXLIFT_SHADER_WRITES_VIEWPORT = 1 << 7,
    DXLIFT_SHADER_READS_INNER_COVERAGE = 1 << 8,
    DXLIFT_SHADER_READS_SAMPLE_COUNT = 1 << 9, /* Needs dxlift_options.sample_count. */
    DXLIFT_SHADER_RASTERIZER_ORDERED = 1 << 10,
    DXLIFT_SHADER_UAV_BARRIER = 1 << 11 /* It has a sync with _ugroup or _uglobal. */
};

/* Only the library makes one, so later releases can add members at its end. */
struct dxlift_reflection {
    uint32_t stage; /* enum dxlift_stage */
    uint32_t model_major;
    uint32_t model_minor;
    uint32_t flags;       /* enum dxlift_shader_flag */
    uint32_t checksum[4]; /* As stored in the container. */
    /* enum dxlift_feature: those with no fallback. They are enough for a translation with default
     * options, and an upper bound: `features` of a module may have fewer, where a value proves to
     * be constant. Bindings, switches and pipeline state may add more. */
    uint64_t required_features;

    struct dxlift_signature inputs;
    struct dxlift_signature outputs;
    struct dxlift_signature patch_constants;
    uint32_t input_registers;  /* Bit n: v<n> is declared or read. */
    uint32_t output_registers; /* Bit n: o<n> is declared or written; the render targets. */

    /* In declaration order, each counter after its UAV; then those that have no declaration. */
    const struct dxlift_resource *resources;
    const struct dxlift_sampler_pair *sampler_pairs;
    const void *immediate_data;
    uint32_t resource_count;
    uint32_t sampler_pair_count;
    uint32_t immediate_size; /* In bytes. */
    uint32_t interface_slots;
    uint32_t instruction_count; /* Without declarations. */

    uint32_t thread_group[3];
    uint32_t shared_memory_size; /* In bytes. */

    uint32_t input_primitive; /* enum dxlift_primitive */
    uint32_t output_topology; /* enum dxlift_topology */
    uint32_t max_output_vertices;
    uint32_t geometry_instances;
    uint32_t streams; /* Bit n: stream n is declared or used. */

    uint32_t input_control_points;
    uint32_t output_control_points;
    uint32_t domain;             /* enum dxlift_domain */
    uint32_t partitioning;       /* enum dxlift_partitioning */
    uint32_t tessellator_output; /* enum dxlift_tessellator_output */
    float max_tess_factor;
    uint32_t patch_location; /* The default of dxlift_options.patch_location. */

    uint64_t warnings; /* enum dxlift_warning: the repairs that the parse made. */
    struct dxlift_class_linkage linkage;
    /* DXLIFT_FEATURE_PIXEL_STORES or DXLIFT_FEATURE_VERTEX_STORES, if the shader needs it. */
    uint64_t store_features;
};

/* A checked and analysed shader. It is read-only, so threads may share it. */
struct dxlift_shader;

/* Parses a container, of which it keeps a copy. Of `options`, which may be NULL, it reads the
 * allocator, the memory limit and DXLIFT_SWITCH_SKIP_CHECKSUM. On failure `*shader` is NULL. */
DXLIFT_API enum dxlift_result dxlift_shader_parse(const void *dxbc, size_t size,
        const struct dxlift_options *options, struct dxlift_shader **shader,
        struct dxlift_error *error);

/* The result, and all that it points to, lasts as long as the shader. */
DXLIFT_API const struct dxlift_reflection *dxlift_shader_reflect(
        const struct dxlift_shader *shader);

/* As dxlift_translate(), and with the same output. The allocator and the memory limit are those of
 * these options, not the ones of the parse. */
DXLIFT_API enum dxlift_result dxlift_shader_translate(const struct dxlift_shader *shader,
        const struct dxlift_options *options, struct dxlift_module *module);

/* Accepts NULL. */
DXLIFT_API void dxlift_shader_free(struct dxlift_shader *shader);

/* Only the library makes one, so later releases may add members at its end. */
struct dxlift_signatures {
    struct dxlift_signature inputs;
    struct dxlift_signature outputs;
    struct dxlift_signature patch_constants;
    uint64_t warnings;    /* enum dxlift_warning */
    uint32_t has_program; /* 1 if the container holds one too. */
};

/* Reads just the signatures of a container, which may hold nothing else, as those for input layouts
 * and stream output do. A program is not checked. Without one, patch constants count as written.
 * It reads `options` as dxlift_shader_parse() does. The result is one block, to be released with
 * dxlift_free(), and is NULL on failure. */
DXLIFT_API enum dxlift_result dxlift_signatures_parse(const void *dxbc, size_t size,
        const struct dxlift_options *options, struct dxlift_signatures **signatures,
        struct dxlift_error *error);

/* ---- Root signatures; members with no enum here hold Direct3D 12's values ---- */

enum dxlift_root_version {
    DXLIFT_ROOT_VERSION_1_0 = 1,
    DXLIFT_ROOT_VERSION_1_1 = 2,
    DXLIFT_ROOT_VERSION_1_2 = 3
};

enum dxlift_root_parameter_type {
    DXLIFT_ROOT_TABLE = 0,
    DXLIFT_ROOT_CONSTANTS = 1,
    DXLIFT_ROOT_CBV = 2,
    DXLIFT_ROOT_SRV = 3,
    DXLIFT_ROOT_UAV = 4
};

/* As a range's offset: directly after the range before it. */
#define DXLIFT_ROOT_APPEND 0xffffffffu

struct dxlift_root_range {
    uint32_t resource_class; /* enum dxlift_class, SRV to SAMPLER */
    uint32_t count;          /* Or DXLIFT_UNBOUNDED. */
    uint32_t first_register;
    uint32_t space;
    uint32_t flags;  /* From version 1.1. */
    uint32_t offset; /* In descriptors from the table's start, or DXLIFT_ROOT_APPEND. */
};

struct dxlift_root_parameter {
    uint32_t type; /* enum dxlift_root_parameter_type */
    uint32_t visibility;
    const struct dxlift_root_range *ranges; /* Tables. */
    uint32_t range_count;
    uint32_t reg; /* Constants and descriptors. */
    uint32_t space;
    uint32_t value_count; /* Constants. */
    uint32_t flags;       /* Descriptors, from version 1.1. */
    uint32_t reserved[3];
};

struct dxlift_static_sampler {
    uint32_t filter;
    uint32_t address_u;
    uint32_t address_v;
    uint32_t address_w;
    float mip_lod_bias;
    uint32_t max_anisotropy;
    uint32_t comparison;
    uint32_t border_color;
    float min_lod;
    float max_lod;
    uint32_t reg;
    uint32_t space;
    uint32_t visibility;
    uint32_t flags; /* From version 1.2. */
    uint32_t reserved[2];
};

struct dxlift_root_signature {
    uint32_t version; /* enum dxlift_root_version */
    uint32_t flags;
    const struct dxlift_root_parameter *parameters;
    const struct dxlift_static_sampler *samplers;
    uint32_t parameter_count;
    uint32_t sampler_count;
    uint32_t reserved[4];
};

/* Only the library makes one, so later releases may add members at its end. */
struct dxlift_blob {
    const void *data;
    size_t size;
};

enum dxlift_root_layout_flag {
    /* Tables index shared heaps from a word of push data, and have no bindings of their own. */
    DXLIFT_ROOT_LAYOUT_HEAPS = 1 << 0,
    /* Root descriptors are device addresses in push data, instead of descriptors. */
    DXLIFT_ROOT_LAYOUT_ADDRESSES = 1 << 1
};

/* A binding table for dxlift_options, with what a host needs to feed it. Only the library makes
 * one, so later releases may add members at its end. */
struct dxlift_root_layout {
    const struct dxlift_binding *bindings;
    /* Per binding: its root parameter, or for a static sampler `parameter_count` + its index. */
    const uint32_t *sources;
    /* Per root parameter: its place in push data, or DXLIFT_NONE. */
    const uint32_t *push_offsets;
    uint32_t binding_count;
    uint32_t push_size;
};

/* The functions below read `options` as dxlift_shader_parse() does. Each result is one block, to be
 * released with dxlift_free(), and is NULL on failure. */

/* Reads a container with an RTS0 chunk (alone, or in a shader) or that chunk's bare payload. It
 * checks the encoding; dxlift_root_signature_validate() checks Direct3D's rules. */
DXLIFT_API enum dxlift_result dxlift_root_signature_parse(const void *data, size_t size,
        const struct dxlift_options *options, struct dxlift_root_signature **signature,
        struct dxlift_error *error);

DXLIFT_API enum dxlift_result dxlift_root_signature_validate(
        const struct dxlift_root_signature *signature, const struct dxlift_options *options,
        struct dxlift_error *error);

/* Validates all but the size of the root arguments, which Direct3D's serialiser also lets pass,
 * then writes a container with a right checksum. */
DXLIFT_API enum dxlift_result dxlift_root_signature_serialize(
        const struct dxlift_root_signature *signature, const struct dxlift_options *options,
        struct dxlift_blob **container, struct dxlift_error *error);

/* Copies to another version. Going up gives the flags that the older version implies. */
DXLIFT_API enum dxlift_result dxlift_root_signature_convert(
        const struct dxlift_root_signature *signature, enum dxlift_root_version version,
        const struct dxlift_options *options, struct dxlift_root_signature **converted,
        struct dxlift_error *error);

/* Validates, then derives bindings. `flags` holds enum dxlift_root_layout_flag. Of `options` it
 * also reads DXLIFT_SWITCH_TEXEL_BUFFERS. */
DXLIFT_API enum dxlift_result dxlift_root_signature_layout(
        const struct dxlift_root_signature *signature, uint32_t flags,
        const struct dxlift_options *options, struct dxlift_root_layout **layout,
        struct dxlift_error *error);

/* Releases signatures, a root signature, a layout or a blob through the allocator that made it; not
 * a shader or a module. Accepts NULL. */
DXLIFT_API void dxlift_free(void *result);

#ifdef __cplusplus
}
#endif

#endif
