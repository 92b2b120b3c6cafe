#include "describe.h"

static void describe_type(struct document *d, const struct dxlift_class_type *type)
{
    put_open(d, NULL, NEST_ROW);
    put_string(d, "name", type->name);
    put_number(d, "constant_vectors", type->constant_vectors);
    put_number(d, "textures", type->textures);
    put_number(d, "samplers", type->samplers);
    put_close(d);
}

static void describe_instance(struct document *d, const struct dxlift_class_instance *instance)
{
    put_open(d, NULL, NEST_ROW);
    put_string(d, "name", instance->name);
    put_number(d, "type", instance->type);
    put_number(d, "elements", instance->element_count);
    put_number_or(d, "constant_buffer", instance->constant_buffer, "none");
    put_number_or(d, "constant_offset", instance->constant_offset, "none");
    put_number_or(d, "texture", instance->texture, "none");
    put_number_or(d, "sampler", instance->sampler, "none");
    put_close(d);
}

static void describe_interface(struct document *d, const struct dxlift_interface *entry)
{
    put_open(d, NULL, NEST_ROW);
    put_number(d, "first_slot", entry->first_slot);
    put_number(d, "slots", entry->slot_count);
    put_open(d, "types", NEST_VALUES);
    for (uint32_t i = 0; i < entry->table_count; i++)
        put_number(d, NULL, entry->tables[i].type);
    put_close(d);
    put_open(d, "tables", NEST_VALUES);
    for (uint32_t i = 0; i < entry->table_count; i++)
        put_number(d, NULL, entry->tables[i].table);
    put_close(d);
    put_close(d);
}

void describe_linkage(struct document *d, const struct dxlift_class_linkage *linkage)
{
    put_open(d, "class_types", NEST_ROWS);
    for (uint32_t i = 0; i < linkage->type_count; i++)
        describe_type(d, &linkage->types[i]);
    put_close(d);
    put_open(d, "class_instances", NEST_ROWS);
    for (uint32_t i = 0; i < linkage->instance_count; i++)
        describe_instance(d, &linkage->instances[i]);
    put_close(d);
    put_open(d, "interfaces", NEST_ROWS);
    for (uint32_t i = 0; i < linkage->interface_count; i++)
        describe_interface(d, &linkage->interfaces[i]);
    put_close(d);
}
