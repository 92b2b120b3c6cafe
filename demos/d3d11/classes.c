/* Class linkage: which class, with which data, stands behind each interface of a shader. */
#include "layer.h"

static uint32_t bases_of(const struct dxlift_class_instance *instance,
        const struct dxlift_class_type *type, uint32_t element)
{
    return DXLIFT_INSTANCE_BASES(instance->constant_buffer,
            instance->constant_offset + element * type->constant_vectors,
            instance->texture + element * type->textures,
            instance->sampler + element * type->samplers);
}

struct class_instance get_class_instance(
        struct layer *layer, const struct shader *shader, const char *name, uint32_t element)
{
    const struct dxlift_class_linkage *linkage = &dxlift_shader_reflect(shader->parsed)->linkage;

    for (uint32_t i = 0; i < linkage->instance_count; i++) {
        const struct dxlift_class_instance *instance = &linkage->instances[i];
        const struct dxlift_class_type *type = &linkage->types[instance->type];

        if (!strcmp(instance->name, name) && element < instance->element_count)
            return (struct class_instance){type->name, bases_of(instance, type, element)};
    }
    gpu_fail(layer->gpu, "there is no class instance %s[%u]", name, element);
    return (struct class_instance){"", 0};
}

/* Shaders number their types apart, so an instance knows its type by name. */
static uint32_t find_table(
        const struct dxlift_class_linkage *linkage, uint32_t slot, const char *type)
{
    for (uint32_t i = 0; i < linkage->interface_count; i++) {
        const struct dxlift_interface *entry = &linkage->interfaces[i];

        for (uint32_t j = 0; j < entry->table_count; j++) {
            if (slot - entry->first_slot < entry->slot_count
                    && !strcmp(linkage->types[entry->tables[j].type].name, type))
                return entry->tables[j].table;
        }
    }
    return DXLIFT_NONE;
}

static struct view fill_slots(struct gpu *gpu, const struct dxlift_reflection *info,
        const struct class_instance *instances)
{
    /* Whole vectors of four words. */
    size_t size = (info->interface_slots + 1) / 2 * sizeof(uint32_t[4]);
    uint32_t(*words)[2] = gpu_allocate(gpu, size);

    for (uint32_t slot = 0; slot < info->interface_slots; slot++) {
        words[slot][0] = instances[slot].bases;
        words[slot][1] = find_table(&info->linkage, slot, instances[slot].type);
    }
    return buffer_create(gpu, words, size);
}

void set_shader(struct layer *layer, enum dxlift_stage stage, const struct shader *shader,
        const struct class_instance *instances)
{
    layer->stages[stage].shader = shader;
    if (instances)
        layer->stages[stage].instances =
                fill_slots(layer->gpu, dxlift_shader_reflect(shader->parsed), instances);
}
