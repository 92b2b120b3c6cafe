#include "emit/resource/access.h"

#include "emit/resource/barrier.h"

/* The flags of all the UAVs that can overlap this one (D3D11.3 §5.3.10.2). A buffer and a texture
 * never do. */
static uint32_t flags_of_overlapping(const struct emitter *e, const struct dxlift_resource *info)
{
    return info->resource_class == DXLIFT_CLASS_UAV
            ? e->resource.uav_flags[is_buffer(info->dimension)]
            : info->flags;
}

bool is_aliased(const struct emitter *e, const struct bound_resource *bound)
{
    return bound->info.resource_class == DXLIFT_CLASS_UAV
            && e->resource.uav_counts[is_buffer(bound->info.dimension)] > 1
            && flags_of_overlapping(e, &bound->info) & DXLIFT_RESOURCE_WRITTEN;
}

/* A view that is only read can get its data from one that is only written. */
static bool feeds_other_view(const struct emitter *e, const struct dxlift_resource *info)
{
    return info->resource_class == DXLIFT_CLASS_UAV
            && e->resource.has_read_only_uav[is_buffer(info->dimension)];
}

/* A barrier hands a store on to a load only if both are coherent. In the Vulkan memory model it
 * orders no other accesses, not even two stores. */
static bool is_coherent(const struct emitter *e, const struct dxlift_resource *info)
{
    uint32_t flags = flags_of_overlapping(e, info);
    bool has_barriers = e->shader->info.flags & DXLIFT_SHADER_UAV_BARRIER
            || has_switch(e, DXLIFT_SWITCH_WIDEN_BARRIERS)
            || (e->stage == DXLIFT_STAGE_COMPUTE
                    && has_switch(e, DXLIFT_SWITCH_INSERT_UAV_BARRIERS));

    return info->flags
            & (DXLIFT_RESOURCE_COHERENT | DXLIFT_RESOURCE_RASTERIZER_ORDERED
                    | DXLIFT_RESOURCE_VOLATILE)
            || (has_barriers && flags & DXLIFT_RESOURCE_WRITTEN
                    && (info->flags & DXLIFT_RESOURCE_READ || feeds_other_view(e, info)
                            || uses_memory_model(e)));
}

/* Without refactoringAllowed, a read stays as it is written (D3D11.3 §22.19.2). A driver could
 * replace it by what the shader stored, even out of range ("Robust Buffer Access"). */
static bool is_volatile(const struct emitter *e, const struct dxlift_resource *info)
{
    return info->flags & DXLIFT_RESOURCE_VOLATILE
            || (!e->shader->allows_refactoring && info->resource_class == DXLIFT_CLASS_UAV
                    && info->flags & DXLIFT_RESOURCE_READ
                    && flags_of_overlapping(e, info) & DXLIFT_RESOURCE_WRITTEN);
}

unsigned access_of(const struct emitter *e, const struct bound_resource *bound)
{
    const struct dxlift_resource *info = &bound->info;
    /* Drivers move the reads of what is NonWritable past any store. But without that decoration, an
     * image of no format needs the feature that a typed store does. */
    bool sees_stores = info->flags & DXLIFT_RESOURCE_READ && is_aliased(e, bound)
            && (is_raw_or_structured(info->dimension) || e->resource.has_typed_stores);
    unsigned access = 0;

    if (!(info->flags & DXLIFT_RESOURCE_READ))
        access |= ACCESS_NO_READ;
    if (!(info->flags & DXLIFT_RESOURCE_WRITTEN) && !sees_stores)
        access |= ACCESS_NO_WRITE;
    if (is_coherent(e, info))
        access |= ACCESS_COHERENT;
    if (is_volatile(e, info))
        access |= ACCESS_VOLATILE;
    return access;
}

unsigned declared_access(const struct emitter *e, const struct bound_resource *bound)
{
    return uses_memory_model(e) ? bound->access & (ACCESS_NO_READ | ACCESS_NO_WRITE)
                                : bound->access;
}

struct memory_operands buffer_operands(
        struct emitter *e, const struct bound_resource *bound, bool is_store, uint32_t alignment)
{
    struct memory_operands operands = {.count = 1};

    if (alignment) {
        operands.words[0] = SpvMemoryAccessAlignedMask;
        operands.words[operands.count++] = alignment;
    }
    if (uses_memory_model(e) && bound->access & ACCESS_COHERENT) {
        operands.words[0] |= SpvMemoryAccessNonPrivatePointerMask
                | (is_store ? SpvMemoryAccessMakePointerAvailableMask
                            : SpvMemoryAccessMakePointerVisibleMask);
        operands.words[operands.count++] = spv_u32(&e->spv, device_scope(e));
    }
    if (uses_memory_model(e) && bound->access & ACCESS_VOLATILE)
        operands.words[0] |= SpvMemoryAccessVolatileMask;
    return operands.words[0] ? operands : (struct memory_operands){0};
}

struct memory_operands texel_operands(
        struct emitter *e, const struct bound_resource *bound, bool is_store)
{
    struct memory_operands operands = {.count = 1};

    if (uses_memory_model(e) && bound->access & ACCESS_COHERENT) {
        operands.words[0] = SpvImageOperandsNonPrivateTexelMask
                | (is_store ? SpvImageOperandsMakeTexelAvailableMask
                            : SpvImageOperandsMakeTexelVisibleMask);
        operands.words[operands.count++] = spv_u32(&e->spv, device_scope(e));
    }
    if (uses_memory_model(e) && bound->access & ACCESS_VOLATILE)
        operands.words[0] |= SpvImageOperandsVolatileTexelMask;
    return operands.words[0] ? operands : (struct memory_operands){0};
}

/* Only a barrier hands shared memory on, and each makes it available and visible. */
struct memory_operands shared_operands(const struct emitter *e)
{
    return (struct memory_operands){{SpvMemoryAccessNonPrivatePointerMask}, uses_memory_model(e)};
}

struct value load_memory(
        struct emitter *e, uint32_t pointer, struct value shape, struct memory_operands operands)
{
    return value_like(shape,
            spv_define_some(&e->spv, SECTION_CODE, SpvOpLoad, type_of(e, shape),
                    WORDS(pointer, operands.words[0], operands.words[1], operands.words[2]),
                    1 + operands.count));
}

void store_memory(
        struct emitter *e, uint32_t pointer, uint32_t value, struct memory_operands operands)
{
    const uint32_t words[] = {
            pointer, value, operands.words[0], operands.words[1], operands.words[2]};

    spv_write(&e->spv, SECTION_CODE, SpvOpStore, words,
            2 + min_u32(operands.count, ARRAY_SIZE(operands.words)));
}
