/* The checks on capabilities, extensions and features, from the tables of SPIR-V and Vulkan. */
#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

#include "checks.h"
#include "tally.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Newer than Debian 12's SPIR-V headers. */
enum {
    CAPABILITY_FLOAT_CONTROLS_2 = 6029,
    MODE_FAST_MATH_DEFAULT = 6028,
};

/* The bits of `mask` in word `index` equal `value`. With index 0 it always holds. */
struct word_test {
    uint32_t index;
    uint32_t value;
    uint32_t mask;
};

#define IS(index, value)                                                                           \
    {                                                                                              \
        index, value, UINT32_MAX                                                                   \
    }
#define HAS(index, bit)                                                                            \
    {                                                                                              \
        index, bit, bit                                                                            \
    }

#define ANY_OF(first, last)                                                                        \
    SpvOp##first, SpvOp##last,                                                                     \
    {                                                                                              \
        {                                                                                          \
            0                                                                                      \
        }                                                                                          \
    }
#define WHERE(opcode, ...)                                                                         \
    SpvOp##opcode, SpvOp##opcode,                                                                  \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
#define BUILT_IN(name) WHERE(Decorate, IS(2, SpvDecorationBuiltIn), IS(3, SpvBuiltIn##name))
#define DECORATION(name) WHERE(Decorate, IS(2, SpvDecoration##name))
#define MODE(name) WHERE(ExecutionMode, IS(2, SpvExecutionMode##name))
#define MODEL(name) WHERE(EntryPoint, IS(1, SpvExecutionModel##name))
#define OPERAND(first, last, index, name)                                                          \
    SpvOp##first, SpvOp##last,                                                                     \
    {                                                                                              \
        HAS(index, SpvImageOperands##name##Mask)                                                   \
    }

/* Instructions that call for a capability. One row is enough. */
static const struct use {
    uint32_t capability;
    SpvOp first;
    SpvOp last;
    struct word_test tests[2];
} uses[] = {
        {SpvCapabilityShader, ANY_OF(EntryPoint, EntryPoint)},
        {SpvCapabilityGeometry, MODEL(Geometry)},
        {SpvCapabilityGeometry, BUILT_IN(PrimitiveId)},
        {SpvCapabilityGeometry, BUILT_IN(Layer)},
        {SpvCapabilityTessellation, MODEL(TessellationControl)},
        {SpvCapabilityTessellation, MODEL(TessellationEvaluation)},
        {SpvCapabilityTessellationPointSize, BUILT_IN(PointSize)},
        {SpvCapabilityGeometryPointSize, BUILT_IN(PointSize)},
        {SpvCapabilityFloat64, WHERE(TypeFloat, IS(2, 64))},
        {SpvCapabilityFloat16, WHERE(TypeFloat, IS(2, 16))},
        {SpvCapabilityInt16, WHERE(TypeInt, IS(2, 16))},
        {SpvCapabilityVulkanMemoryModel, WHERE(MemoryModel, IS(2, SpvMemoryModelVulkan))},
        {SpvCapabilityRoundingModeRTZ, MODE(RoundingModeRTZ)},
        {SpvCapabilityClipDistance, BUILT_IN(ClipDistance)},
        {SpvCapabilityCullDistance, BUILT_IN(CullDistance)},
        {SpvCapabilityMultiViewport, BUILT_IN(ViewportIndex)},
        {SpvCapabilityShaderViewportIndexLayerEXT, BUILT_IN(ViewportIndex)},
        {SpvCapabilityShaderViewportIndexLayerEXT, BUILT_IN(Layer)},
        {SpvCapabilityShaderViewportIndex, BUILT_IN(ViewportIndex)},
        {SpvCapabilityShaderLayer, BUILT_IN(Layer)},
        {SpvCapabilityDrawParameters, BUILT_IN(BaseVertex)},
        {SpvCapabilityDrawParameters, BUILT_IN(BaseInstance)},
        {SpvCapabilityStencilExportEXT, BUILT_IN(FragStencilRefEXT)},
        {SpvCapabilityFragmentFullyCoveredEXT, BUILT_IN(FullyCoveredEXT)},
        {SpvCapabilitySampleRateShading, BUILT_IN(SampleId)},
        {SpvCapabilitySampleRateShading, BUILT_IN(SamplePosition)},
        {SpvCapabilitySampleRateShading, DECORATION(Sample)},
        {SpvCapabilityInterpolationFunction,
                WHERE(ExtInst, IS(4, GLSLstd450InterpolateAtCentroid))},
        {SpvCapabilityInterpolationFunction, WHERE(ExtInst, IS(4, GLSLstd450InterpolateAtSample))},
        {SpvCapabilityInterpolationFunction, WHERE(ExtInst, IS(4, GLSLstd450InterpolateAtOffset))},
        {SpvCapabilityDerivativeControl, ANY_OF(DPdxFine, FwidthCoarse)},
        {SpvCapabilityImageQuery, ANY_OF(ImageQuerySizeLod, ImageQuerySamples)},
        {SpvCapabilitySparseResidency,
                ANY_OF(ImageSparseSampleImplicitLod, ImageSparseTexelsResident)},
        {SpvCapabilityImageGatherExtended, OPERAND(ImageGather, ImageDrefGather, 6, Offset)},
        {SpvCapabilityImageGatherExtended,
                OPERAND(ImageSparseGather, ImageSparseDrefGather, 6, Offset)},
        {SpvCapabilityMinLod, OPERAND(ImageSampleImplicitLod, ImageSampleExplicitLod, 5, MinLod)},
        {SpvCapabilityMinLod,
                OPERAND(ImageSampleDrefImplicitLod, ImageSampleDrefExplicitLod, 6, MinLod)},
        {SpvCapabilityMinLod,
                OPERAND(ImageSparseSampleImplicitLod, ImageSparseSampleExplicitLod, 5, MinLod)},
        {SpvCapabilityMinLod,
                OPERAND(ImageSparseSampleDrefImplicitLod, ImageSparseSampleDrefExplicitLod, 6,
                        MinLod)},
        {SpvCapabilitySampled1D, WHERE(TypeImage, IS(3, SpvDim1D))},
        {SpvCapabilityImage1D, WHERE(TypeImage, IS(3, SpvDim1D), IS(7, 2))},
        {SpvCapabilitySampledBuffer, WHERE(TypeImage, IS(3, SpvDimBuffer))},
        {SpvCapabilityImageBuffer, WHERE(TypeImage, IS(3, SpvDimBuffer), IS(7, 2))},
        {SpvCapabilitySampledCubeArray, WHERE(TypeImage, IS(3, SpvDimCube), IS(5, 1))},
        {SpvCapabilityGeometryStreams, ANY_OF(EmitStreamVertex, EndStreamPrimitive)},
        {SpvCapabilityGeometryStreams, DECORATION(Stream)},
        {SpvCapabilityTransformFeedback, MODE(Xfb)},
        {SpvCapabilityShaderNonUniform, DECORATION(NonUniform)},
        {SpvCapabilityDemoteToHelperInvocation,
                ANY_OF(DemoteToHelperInvocation, IsHelperInvocationEXT)},
        {SpvCapabilityFragmentShaderPixelInterlockEXT, MODE(PixelInterlockOrderedEXT)},
        {SpvCapabilityFragmentShaderSampleInterlockEXT, MODE(SampleInterlockOrderedEXT)},
        {SpvCapabilityShaderClockKHR, ANY_OF(ReadClockKHR, ReadClockKHR)},
        {SpvCapabilitySignedZeroInfNanPreserve, MODE(SignedZeroInfNanPreserve)},
        {SpvCapabilityDenormFlushToZero, MODE(DenormFlushToZero)},
        {SpvCapabilityDenormPreserve, MODE(DenormPreserve)},
        {SpvCapabilityRoundingModeRTE, MODE(RoundingModeRTE)},
        {CAPABILITY_FLOAT_CONTROLS_2, WHERE(ExecutionModeId, IS(2, MODE_FAST_MATH_DEFAULT))},
        {SpvCapabilityPhysicalStorageBufferAddresses,
                WHERE(TypePointer, IS(2, SpvStorageClassPhysicalStorageBuffer))},
};

/* By enum dxlift_descriptor_type: what an index that is no constant calls for. */
static const struct {
    uint32_t dynamic;
    uint32_t non_uniform;
} indexing[] = {
#define INDEXING(type)                                                                             \
    {                                                                                              \
        SpvCapability##type##ArrayDynamicIndexing, SpvCapability##type##ArrayNonUniformIndexing    \
    }
        INDEXING(SampledImage), INDEXING(SampledImage), INDEXING(SampledImage),
        INDEXING(StorageImage), INDEXING(UniformTexelBuffer), INDEXING(StorageTexelBuffer),
        INDEXING(UniformBuffer), INDEXING(StorageBuffer)};

/* Runs of capabilities, and the features of which each needs at least one. */
static const struct {
    uint32_t first;
    uint32_t last;
    uint64_t features;
} needs[] = {
#define RUN(first, last, feature)                                                                  \
    {                                                                                              \
        SpvCapability##first, SpvCapability##last, DXLIFT_FEATURE_##feature                        \
    }
#define ONE(capability, feature) RUN(capability, capability, feature)
        ONE(DemoteToHelperInvocation, DEMOTE),
        ONE(Float64, FLOAT64),
        ONE(Float16, FLOAT16 | DXLIFT_FEATURE_HALF_CONVERSION),
        ONE(Int16, FLOAT16),
        ONE(RoundingModeRTZ, HALF_CONVERSION),
        ONE(VulkanMemoryModel, MEMORY_MODEL),
        RUN(ShaderNonUniform, StorageTexelBufferArrayNonUniformIndexing, DESCRIPTOR_INDEXING),
        ONE(PhysicalStorageBufferAddresses, DEVICE_ADDRESS),
        ONE(StencilExportEXT, STENCIL_EXPORT),
        ONE(ShaderViewportIndexLayerEXT, VIEWPORT_LAYER),
        RUN(ShaderLayer, ShaderViewportIndex, VIEWPORT_LAYER),
        ONE(FragmentShaderPixelInterlockEXT, PIXEL_INTERLOCK),
        ONE(FragmentShaderSampleInterlockEXT, SAMPLE_INTERLOCK),
        ONE(SparseResidency, SPARSE_RESIDENCY),
        ONE(MinLod, MIN_LOD),
        ONE(FragmentFullyCoveredEXT, INNER_COVERAGE),
        ONE(TransformFeedback, TRANSFORM_FEEDBACK),
        ONE(GeometryStreams, GEOMETRY_STREAMS),
        ONE(StorageImageReadWithoutFormat, READ_WITHOUT_FORMAT),
        ONE(StorageImageWriteWithoutFormat, WRITE_WITHOUT_FORMAT),
        ONE(DrawParameters, DRAW_PARAMETERS),
        ONE(ShaderClockKHR, SHADER_CLOCK),
        ONE(SignedZeroInfNanPreserve,
                FLOAT32_SPECIALS | DXLIFT_FEATURE_FLOAT64_SPECIALS
                        | DXLIFT_FEATURE_HALF_CONVERSION),
        RUN(TessellationPointSize, GeometryPointSize, LATE_POINT_SIZE),
        ONE(Geometry, GEOMETRY),
        ONE(Tessellation, TESSELLATION),
        ONE(ClipDistance, CLIP_DISTANCE),
        ONE(CullDistance, CULL_DISTANCE),
        ONE(SampledCubeArray, CUBE_ARRAY),
        ONE(SampleRateShading, SAMPLE_SHADING),
        ONE(InterpolationFunction, SAMPLE_SHADING),
        ONE(ImageGatherExtended, GATHER_OFFSET),
        ONE(MultiViewport, MULTI_VIEWPORT),
        RUN(UniformBufferArrayDynamicIndexing, StorageImageArrayDynamicIndexing, DYNAMIC_INDEXING),
};

/* An extension is there for a run of capabilities, until the version that takes them in. */
static const struct extension {
    const char *name;
    uint32_t first;
    uint32_t last;
    uint32_t core_version;
} extensions[] = {
#define EXTENSION(name, first, last, version)                                                      \
    {                                                                                              \
        "SPV_" name, SpvCapability##first, SpvCapability##last, version                            \
    }
#define NEVER UINT32_MAX
        EXTENSION("KHR_shader_draw_parameters", DrawParameters, DrawParameters, 0x10300),
        EXTENSION("KHR_float_controls", DenormPreserve, RoundingModeRTZ, 0x10400),
        EXTENSION("EXT_descriptor_indexing", ShaderNonUniform,
                StorageTexelBufferArrayNonUniformIndexing, 0x10500),
        EXTENSION("KHR_physical_storage_buffer", PhysicalStorageBufferAddresses,
                PhysicalStorageBufferAddresses, 0x10500),
        EXTENSION("EXT_demote_to_helper_invocation", DemoteToHelperInvocation,
                DemoteToHelperInvocation, 0x10600),
        EXTENSION("EXT_shader_viewport_index_layer", ShaderViewportIndexLayerEXT,
                ShaderViewportIndexLayerEXT, NEVER),
        EXTENSION("EXT_shader_stencil_export", StencilExportEXT, StencilExportEXT, NEVER),
        EXTENSION("EXT_fragment_fully_covered", FragmentFullyCoveredEXT, FragmentFullyCoveredEXT,
                NEVER),
        EXTENSION("EXT_fragment_shader_interlock", FragmentShaderSampleInterlockEXT,
                FragmentShaderPixelInterlockEXT, NEVER),
        EXTENSION("KHR_vulkan_memory_model", VulkanMemoryModel, VulkanMemoryModel, 0x10500),
        EXTENSION("KHR_shader_clock", ShaderClockKHR, ShaderClockKHR, NEVER),
        {"SPV_KHR_float_controls2", CAPABILITY_FLOAT_CONTROLS_2, CAPABILITY_FLOAT_CONTROLS_2,
                NEVER},
};

/* Capabilities open a module. */
static bool is_capability(const uint32_t *instruction)
{
    return spirv_opcode(instruction) == SpvOpCapability;
}

static bool declares(const struct spirv_module *module, uint32_t first, uint32_t last)
{
    for (const uint32_t *i = module->first; is_capability(i); i = spirv_next(i)) {
        if (i[1] >= first && i[1] <= last)
            return true;
    }
    return false;
}

static bool matches(const uint32_t *instruction, const struct use *use)
{
    if (spirv_opcode(instruction) < use->first || spirv_opcode(instruction) > use->last)
        return false;
    for (const struct word_test *test = use->tests; test < use->tests + COUNT(use->tests); test++) {
        if (instruction + test->index >= spirv_next(instruction)
                || (instruction[test->index] & test->mask) != test->value)
            return false;
    }
    return true;
}

static bool has_no_format(const struct spirv_module *module, uint32_t image)
{
    return module->definitions[module->types[image]][8] == SpvImageFormatUnknown;
}

/* The uses that depend on an operand's definition. */
static bool operand_calls_for(
        const struct spirv_module *module, const uint32_t *i, uint32_t capability)
{
    struct spirv_descriptor descriptor;

    switch (spirv_opcode(i)) {
    case SpvOpImageRead:
    case SpvOpImageSparseRead:
        return capability == SpvCapabilityStorageImageReadWithoutFormat
                && has_no_format(module, i[3]);
    case SpvOpImageWrite:
        return capability == SpvCapabilityStorageImageWriteWithoutFormat
                && has_no_format(module, i[1]);
    case SpvOpVariable:
        return capability == SpvCapabilityRuntimeDescriptorArray
                && spirv_descriptor_of(module, i, &descriptor)
                && descriptor.count == DXLIFT_UNBOUNDED;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        if (spirv_opcode(module->definitions[i[4]]) == SpvOpConstant
                || !spirv_descriptor_of(module, module->definitions[i[3]], &descriptor))
            return false;
        return capability == indexing[descriptor.type].dynamic
                || (capability == indexing[descriptor.type].non_uniform
                        && spirv_decoration(module, i[2], SpvDecorationNonUniform));
    default:
        return false;
    }
}

static bool is_called_for(const struct spirv_module *module, uint32_t capability)
{
    for (const struct use *use = uses; use < uses + COUNT(uses); use++) {
        if (use->capability != capability)
            continue;
        for (const uint32_t *i = module->first; i < module->end; i = spirv_next(i)) {
            if (matches(i, use))
                return true;
        }
    }
    for (const uint32_t *i = module->first; i < module->end; i = spirv_next(i)) {
        if (operand_calls_for(module, i, capability))
            return true;
    }
    return false;
}

const char *find_unused_capability(const struct spirv_module *module)
{
    for (const uint32_t *i = module->first; is_capability(i); i = spirv_next(i)) {
        if (!is_called_for(module, i[1]))
            return fault("nothing uses capability %u", i[1]);
    }
    return NULL;
}

const char *find_unused_extension(const struct spirv_module *module)
{
    for (const uint32_t *i = module->first; i < module->end; i = spirv_next(i)) {
        const char *name = (const char *)(i + 1);
        bool used = spirv_opcode(i) != SpvOpExtension;

        for (const struct extension *e = extensions; e < extensions + COUNT(extensions) && !used;
                e++)
            used = !strcmp(name, e->name) && module->version < e->core_version
                    && declares(module, e->first, e->last);
        if (!used)
            return fault("nothing needs %s", name);
    }
    return NULL;
}

const char *find_misreported_capability(
        const struct spirv_module *module, const struct dxlift_module *report)
{
    uint32_t declared = 0;

    for (const uint32_t *i = module->first; is_capability(i); i = spirv_next(i), declared++) {
        uint32_t index = 0;

        while (index < report->capability_count && report->capabilities[index] != i[1])
            index++;
        if (index == report->capability_count)
            return fault("capability %u is not reported", i[1]);
    }
    if (declared != report->capability_count)
        return fault("%u capabilities are reported, and %u declared", report->capability_count,
                declared);
    return NULL;
}

const char *find_misreported_feature(
        const struct spirv_module *module, const struct dxlift_module *report)
{
    /* These have no capability. */
    uint64_t unexplained = report->features
            & ~(DXLIFT_FEATURE_NARROW_INPUTS | DXLIFT_FEATURE_SCALAR_LAYOUT
                    | DXLIFT_FEATURE_ROBUST_BUFFER | DXLIFT_FEATURE_WIDE_GATHER_OFFSET
                    | DXLIFT_FEATURE_PIXEL_STORES | DXLIFT_FEATURE_VERTEX_STORES);

    for (size_t i = 0; i < COUNT(needs); i++) {
        if (!declares(module, needs[i].first, needs[i].last))
            continue;
        if (!(report->features & needs[i].features))
            return fault("capability %u is declared without its feature", needs[i].first);
        unexplained &= ~needs[i].features;
    }
    return unexplained ? fault("the features %#llx are reported without a capability",
                   (unsigned long long)unexplained)
                       : NULL;
}
