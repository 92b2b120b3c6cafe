#include "request.h"

#include "parameters.h"
#include "scan.h"

/* Far more than there are struct types; a longer chain is a loop. */
#define MAX_LINKS 256

/* vkd3d's API cannot express these, and a shader that calls for one has no faithful translation
 * without it. Of the other such features, none is used. */
#define ASSUMED_FEATURES                                                                           \
    (DXLIFT_FEATURE_SPARSE_RESIDENCY | DXLIFT_FEATURE_MIN_LOD | DXLIFT_FEATURE_INNER_COVERAGE      \
            | DXLIFT_FEATURE_TRANSFORM_FEEDBACK | DXLIFT_FEATURE_GEOMETRY_STREAMS                  \
            | DXLIFT_FEATURE_WRITE_WITHOUT_FORMAT | DXLIFT_FEATURE_DRAW_PARAMETERS                 \
            | DXLIFT_FEATURE_GEOMETRY | DXLIFT_FEATURE_TESSELLATION | DXLIFT_FEATURE_CLIP_DISTANCE \
            | DXLIFT_FEATURE_CULL_DISTANCE | DXLIFT_FEATURE_CUBE_ARRAY                             \
            | DXLIFT_FEATURE_SAMPLE_SHADING | DXLIFT_FEATURE_GATHER_OFFSET                         \
            | DXLIFT_FEATURE_MULTI_VIEWPORT | DXLIFT_FEATURE_DYNAMIC_INDEXING)

static bool check_format(struct call *call)
{
    const struct abi_request *request = call->request;
    bool needs_no_target = call->entry == ENTRY_SCAN && request->target_format == ABI_TARGET_NONE;

    if (request->source_format != ABI_SOURCE_DXBC)
        return call_pass_on(call, OUTCOME_FOREIGN, "the source is not DXBC");
    if (request->target_format != ABI_TARGET_SPIRV && !needs_no_target)
        return call_pass_on(call, OUTCOME_FOREIGN, "the target is not binary SPIR-V");
    return true;
}

static bool read_chain(struct call *call)
{
    static const struct abi_interface no_interface;
    static const struct abi_offsets no_offsets;
    static const struct abi_target no_target;
    static const struct abi_stream_output no_stream_output;
    void *found[ABI_LINK_TESSELLATION + 1] = {0};
    unsigned length = 0;

    for (struct abi_link *link = call->request->link.next; link; link = link->next) {
        if (++length > MAX_LINKS)
            return call_fail(call, ABI_INVALID_ARGUMENT, "the chain of structs has no end");
        if (link->type <= ABI_LINK_TESSELLATION && !found[link->type])
            found[link->type] = link;
    }
    call->interface = found[ABI_LINK_INTERFACE] ? found[ABI_LINK_INTERFACE] : &no_interface;
    call->offsets = found[ABI_LINK_OFFSETS] ? found[ABI_LINK_OFFSETS] : &no_offsets;
    call->target = found[ABI_LINK_TARGET] ? found[ABI_LINK_TARGET] : &no_target;
    call->stream_output =
            found[ABI_LINK_STREAM_OUTPUT] ? found[ABI_LINK_STREAM_OUTPUT] : &no_stream_output;
    call->parameter_list = found[ABI_LINK_PARAMETERS];
    call->varyings = found[ABI_LINK_VARYINGS];
    call->descriptors = found[ABI_LINK_DESCRIPTORS];
    call->signatures = found[ABI_LINK_SIGNATURES];
    call->sampler_pairs = found[ABI_LINK_SAMPLER_PAIRS];
    call->tessellation = found[ABI_LINK_TESSELLATION];
    return true;
}

static bool is_missing(const void *list, size_t count)
{
    return count && !list;
}

static bool check_lists(struct call *call)
{
    const struct abi_interface *interface = call->interface;
    const struct abi_target *target = call->target;
    const struct abi_stream_output *output = call->stream_output;
    const struct abi_parameters *parameters = call->parameter_list;

    if (is_missing(call->request->options, call->request->option_count)
            || is_missing(interface->bindings, interface->binding_count)
            || is_missing(interface->push_blocks, interface->push_block_count)
            || is_missing(interface->counters, interface->counter_count)
            || is_missing(target->extensions, target->extension_count)
            || is_missing(target->swizzles, target->swizzle_count)
            || is_missing(output->captures, output->capture_count)
            || is_missing(output->strides, output->stride_count)
            || (parameters ? is_missing(parameters->items, parameters->count)
                           : is_missing(target->parameters, target->parameter_count))
            || (call->varyings && is_missing(call->varyings->items, call->varyings->count)))
        return call_fail(call, ABI_INVALID_ARGUMENT, "a list has a count but a null pointer");
    return true;
}

/* The last of several values counts. */
static uint32_t option_value(const struct call *call, enum abi_option_name name, uint32_t value)
{
    const struct abi_request *request = call->request;

    for (uint32_t i = 0; i < request->option_count; i++) {
        if (request->options[i].name == name)
            value = request->options[i].value;
    }
    return value;
}

static uint64_t extension_features(uint32_t extension)
{
    switch (extension) {
    case ABI_EXTENSION_DEMOTE:
        return DXLIFT_FEATURE_DEMOTE;
    case ABI_EXTENSION_DESCRIPTOR_INDEXING:
        return DXLIFT_FEATURE_DESCRIPTOR_INDEXING;
    case ABI_EXTENSION_STENCIL_EXPORT:
        return DXLIFT_FEATURE_STENCIL_EXPORT;
    case ABI_EXTENSION_VIEWPORT_LAYER:
        return DXLIFT_FEATURE_VIEWPORT_LAYER;
    case ABI_EXTENSION_INTERLOCK:
        return DXLIFT_FEATURE_PIXEL_INTERLOCK | DXLIFT_FEATURE_SAMPLE_INTERLOCK;
    default:
        return 0;
    }
}

static uint64_t device_features(const struct call *call)
{
    uint64_t features = ASSUMED_FEATURES;

    for (uint32_t i = 0; i < call->target->extension_count; i++)
        features |= extension_features(call->target->extensions[i]);
    if (option_value(call, ABI_OPTION_READ_WITHOUT_FORMAT, 0) == 1)
        features |= DXLIFT_FEATURE_READ_WITHOUT_FORMAT;
    if (call->api_version < ABI_VERSION_FEATURES_OPTION
            || (option_value(call, ABI_OPTION_FEATURES, 0) & ABI_FEATURE_FLOAT64))
        features |= DXLIFT_FEATURE_FLOAT64;
    if (option_value(call, ABI_OPTION_LATE_POINT_SIZE, 0))
        features |= DXLIFT_FEATURE_LATE_POINT_SIZE;
    return features;
}

static void read_options(struct call *call)
{
    call->api_version = option_value(call, ABI_OPTION_API_VERSION, ABI_VERSION_DEFAULT);
    call->storage_buffer_uavs = option_value(call, ABI_OPTION_STORAGE_BUFFER_UAVS, 0) == 1;
    call->lower_left_origin = option_value(call, ABI_OPTION_LOWER_LEFT_ORIGIN, 0) == 1;
    call->features = device_features(call);
    /* On by default, but a client older than the option cannot say that its device has the feature
     * disabled, as libvkd3d 1.2's has. */
    call->implies_late_point_size = !(call->features & DXLIFT_FEATURE_LATE_POINT_SIZE)
            && option_value(call, ABI_OPTION_LATE_POINT_SIZE,
                    call->api_version >= ABI_VERSION_POINT_SIZE_OPTION);
}

static bool check_environment(struct call *call)
{
    uint32_t environment = call->target->environment;

    if (environment == ABI_ENVIRONMENT_OPENGL || environment > ABI_ENVIRONMENT_VULKAN_1_1)
        return call_pass_on(call, OUTCOME_FOREIGN, "the environment is not Vulkan 1.0 or 1.1");
    if (call->entry == ENTRY_COMPILE
            && (call->lower_left_origin || call->interface->combined_sampler_count))
        return call_pass_on(call, OUTCOME_FOREIGN,
                "combined samplers and a lower left origin are conventions of OpenGL");
    return true;
}

bool read_request(struct call *call, enum entry_point entry, const struct abi_request *request)
{
    *call = (struct call){.entry = entry};
    if (!request || request->link.type != ABI_LINK_REQUEST)
        return call_fail(call, ABI_INVALID_ARGUMENT, "the first struct is not a compile info");
    call->request = request;
    if (!check_format(call) || !read_chain(call))
        return false;
    scan_clear(call);
    if (!check_lists(call))
        return false;
    read_options(call);
    read_parameters(call);
    return check_environment(call);
}
