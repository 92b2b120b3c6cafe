/* The checks on types, values and bindings. */
#include "checks.h"

#include "tally.h"

static bool is_array(const uint32_t *type)
{
    return spirv_opcode(type) == SpvOpTypeArray || spirv_opcode(type) == SpvOpTypeRuntimeArray;
}

static bool is_logical_pointer(const struct spirv_module *module, uint32_t type_id)
{
    const uint32_t *type = module->definitions[type_id];

    return spirv_opcode(type) == SpvOpTypePointer
            && type[2] != SpvStorageClassPhysicalStorageBuffer;
}

static bool is_handle(const struct spirv_module *module, uint32_t type_id)
{
    SpvOp opcode = spirv_opcode(module->definitions[type_id]);

    return opcode == SpvOpTypeImage || opcode == SpvOpTypeSampler || opcode == SpvOpTypeSampledImage
            || is_logical_pointer(module, type_id)
            || (opcode == SpvOpTypeStruct
                    && (spirv_decoration(module, type_id, SpvDecorationBlock)
                            || spirv_decoration(module, type_id, SpvDecorationBufferBlock)));
}

static bool is_handle_array(const struct spirv_module *module, uint32_t type_id)
{
    return is_array(module->definitions[type_id])
            && is_handle(module, module->definitions[type_id][2]);
}

static bool misplaces_handle(const struct spirv_module *module, uint32_t id)
{
    const uint32_t *instruction = module->definitions[id];

    if (module->types[id])
        return is_handle_array(module, module->types[id]);
    if (is_array(instruction))
        return is_handle_array(module, instruction[2])
                || is_logical_pointer(module, instruction[2]);
    if (spirv_opcode(instruction) == SpvOpTypePointer)
        return (instruction[2] == SpvStorageClassFunction
                       || instruction[2] == SpvStorageClassPrivate)
                && is_handle_array(module, instruction[3]);
    if (spirv_opcode(instruction) != SpvOpTypeStruct)
        return false;
    for (const uint32_t *member = instruction + 2; member < spirv_next(instruction); member++) {
        if (is_handle(module, *member) || is_handle_array(module, *member))
            return true;
    }
    return false;
}

const char *find_handle_in_composite(const struct spirv_module *module)
{
    for (uint32_t id = 1; id < module->bound; id++) {
        if (module->definitions[id] && misplaces_handle(module, id))
            return fault("%%%u puts a handle in a composite", id);
    }
    return NULL;
}

const char *find_logical_pointer_in_bitcast(const struct spirv_module *module)
{
    for (const uint32_t *i = module->first; i < module->end; i = spirv_next(i)) {
        if (spirv_opcode(i) == SpvOpBitcast
                && (is_logical_pointer(module, i[1])
                        || is_logical_pointer(module, module->types[i[3]])))
            return fault("%%%u is a bitcast of a logical pointer", i[2]);
    }
    return NULL;
}

static bool describes(
        const struct dxlift_used_binding *binding, const struct spirv_descriptor *descriptor)
{
    return binding->set == descriptor->set && binding->binding == descriptor->binding
            && binding->descriptor_type == descriptor->type
            && binding->descriptor_count == descriptor->count;
}

static bool is_declared(
        const struct spirv_module *module, const struct dxlift_used_binding *binding)
{
    struct spirv_descriptor descriptor;

    for (const uint32_t *i = module->first; i < module->end; i = spirv_next(i)) {
        if (spirv_descriptor_of(module, i, &descriptor) && describes(binding, &descriptor))
            return true;
    }
    return false;
}

static bool is_reported(
        const struct dxlift_module *report, const struct spirv_descriptor *descriptor)
{
    for (uint32_t i = 0; i < report->binding_count; i++) {
        if (describes(&report->bindings[i], descriptor))
            return true;
    }
    return false;
}

const char *find_misreported_binding(
        const struct spirv_module *module, const struct dxlift_module *report)
{
    struct spirv_descriptor descriptor;
    bool pushes = false;

    for (const uint32_t *i = module->first; i < module->end; i = spirv_next(i)) {
        pushes |= spirv_opcode(i) == SpvOpVariable && i[3] == SpvStorageClassPushConstant;
        if (spirv_descriptor_of(module, i, &descriptor) && !is_reported(report, &descriptor))
            return fault("binding %u.%u is not reported as it is declared", descriptor.set,
                    descriptor.binding);
    }
    for (uint32_t i = 0; i < report->binding_count; i++) {
        const struct dxlift_used_binding *binding = &report->bindings[i];

        if (binding->descriptor_type != DXLIFT_DESCRIPTOR_NONE && !is_declared(module, binding))
            return fault(
                    "binding %u.%u is reported but not declared", binding->set, binding->binding);
    }
    return pushes == (report->push_size != 0) ? NULL : "push data is misreported";
}
