/* Members are hashed one by one, as little-endian words, so that neither padding nor pointers nor
 * the platform can show in a key. tests/unit/test_key.c fails for a member that is left out. */
#include "options/key.h"

#include "options/options.h"

enum {
    /* The hasher is laid out as a container, so that the container's checksum can digest it: the
     * digest, a copy of the one before, then the input. */
    KEY_CHAIN = CHECKSUM_OFFSET + sizeof(struct dxlift_key),
    KEY_INPUT = KEY_CHAIN + sizeof(struct dxlift_key),
    KEY_BLOCK_SIZE = 1024,
};

struct hasher {
    uint8_t block[KEY_BLOCK_SIZE];
    size_t size;
};

/* Hashes members of 32 bits. */
#define HASH_WORDS(h, ...)                                                                         \
    hash_words(h, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / 4)

static void digest_block(struct hasher *h)
{
    checksum_store(h->block, h->size, CHECKSUM_RETAIL);
    memcpy(h->block + KEY_CHAIN, h->block + CHECKSUM_OFFSET, sizeof(struct dxlift_key));
    h->size = KEY_INPUT;
}

static void hash_bytes(struct hasher *h, const void *data, size_t size)
{
    for (const uint8_t *bytes = data; size;) {
        size_t room = KEY_BLOCK_SIZE - h->size, part = size < room ? size : room;

        memcpy(h->block + h->size, bytes, part);
        h->size += part;
        bytes += part;
        size -= part;
        if (h->size == KEY_BLOCK_SIZE)
            digest_block(h);
    }
}

static void hash_words(struct hasher *h, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[4];

        write_u32(bytes, words[i]);
        hash_bytes(h, bytes, sizeof(bytes));
    }
}

static void hash_u64(struct hasher *h, uint64_t bits)
{
    HASH_WORDS(h, (uint32_t)bits, (uint32_t)(bits >> 32));
}

/* Starts a list, and gives the number of items to hash. A list that is absent differs from an empty
 * one, and the count keeps one list from running into the next. */
static uint32_t hash_list(struct hasher *h, const void *items, uint32_t count)
{
    HASH_WORDS(h, items != NULL, count);
    return items ? count : 0;
}

static void hash_string(struct hasher *h, const char *text)
{
    hash_bytes(h, text, hash_list(h, text, text ? (uint32_t)strlen(text) : 0));
}

static void hash_device(struct hasher *h, const struct dxlift_options *o)
{
    HASH_WORDS(h, o->target ? o->target : DXLIFT_TARGET_VULKAN_1_1, o->storage_buffer_alignment);
    hash_u64(h, o->missing_features & DXLIFT_ASSUMED_FEATURES);
    hash_u64(h, o->granted_features & DXLIFT_GRANTABLE_FEATURES);
    hash_u64(h, o->denied_features & DXLIFT_GRANTABLE_FEATURES);
    hash_u64(h, o->switches);
    hash_string(h, o->entry_point ? o->entry_point : "main");
}

static void hash_bindings(struct hasher *h, const struct dxlift_options *o)
{
    for (uint32_t i = 0, count = hash_list(h, o->bindings, o->binding_count); i < count; i++) {
        const struct dxlift_binding *b = &o->bindings[i];

        HASH_WORDS(h, b->resource_class, b->space, b->first_register, b->count, b->stage_mask,
                b->shapes, b->kind, b->flags, b->set, b->binding, b->element, b->push_offset,
                b->size, b->dimension, b->table_offset, b->preferred_shapes);
        hash_bytes(h, b->reserved, sizeof(b->reserved));
    }
    HASH_WORDS(h, o->automatic.set, o->automatic.binding, o->offset_buffer.set,
            o->offset_buffer.binding, o->use_push_buffer, o->push_buffer.set,
            o->push_buffer.binding);
}

static void hash_parameter(struct hasher *h, const struct dxlift_parameter *p)
{
    HASH_WORDS(h, p->source, p->value, p->id, p->offset, p->buffer.set, p->buffer.binding);
}

static void hash_state(struct hasher *h, const struct dxlift_options *o)
{
    hash_parameter(h, &o->sample_count);
    hash_parameter(h, &o->layer_count);
    hash_parameter(h, &o->viewport_count);
    for (uint32_t i = 0, count = hash_list(h, o->parameters, o->parameter_count); i < count; i++)
        hash_parameter(h, &o->parameters[i]);
    hash_bytes(h, o->output_swizzles, sizeof(o->output_swizzles));
    HASH_WORDS(h, o->flat_inputs, float_bits(o->point_size), float_bits(o->max_tess_factor),
            o->patch_location, o->input_primitive, o->per_primitive_inputs);
}

static void hash_stream_output(struct hasher *h, const struct dxlift_options *o)
{
    uint32_t count = hash_list(h, o->stream_output, o->stream_output_count);

    for (uint32_t i = 0; i < count; i++) {
        const struct dxlift_stream_output_entry *entry = &o->stream_output[i];

        hash_string(h, entry->semantic);
        HASH_WORDS(h, entry->semantic_index, entry->stream, entry->first_component,
                entry->component_count, entry->buffer, entry->reserved);
    }
    hash_words(h, o->stream_output_strides, ARRAY_SIZE(o->stream_output_strides));
    HASH_WORDS(h, o->rasterized_stream, o->pass_through_primitive);
}

static void hash_signature(struct hasher *h, const struct dxlift_signature *signature)
{
    uint32_t count = hash_list(h, signature->elements, signature->count);

    for (uint32_t i = 0; i < count; i++) {
        const struct dxlift_signature_element *element = &signature->elements[i];

        hash_string(h, element->semantic);
        HASH_WORDS(h, element->semantic_index, element->stream, element->system_value,
                element->component_type, element->reg, element->mask, element->used_mask,
                element->min_precision, element->reserved);
    }
}

/* What the stage before reads is nothing to this one, so two that write alike give one key. */
static void hash_stage_io(struct hasher *h, const struct dxlift_stage_io *io)
{
    for (uint32_t i = 0, count = hash_list(h, io->outputs, io->output_count); i < count; i++) {
        const struct dxlift_varying *v = &io->outputs[i];

        hash_string(h, v->semantic);
        HASH_WORDS(h, v->semantic_index, v->system_value, v->reg, v->stream, v->location,
                v->builtin, v->component_type, v->flags, v->register_mask, v->first_component,
                v->component_count, v->vertex_count);
        hash_words(h, v->reserved, ARRAY_SIZE(v->reserved));
    }
    HASH_WORDS(h, io->stage, io->rasterized_stream, io->input_primitive, io->output_primitive);
    hash_words(h, io->reserved, ARRAY_SIZE(io->reserved));
}

static void hash_previous_stage(struct hasher *h, const struct dxlift_options *o)
{
    if (hash_list(h, o->previous_outputs, 1))
        hash_signature(h, o->previous_outputs);
    if (hash_list(h, o->previous_io, 1))
        hash_stage_io(h, o->previous_io);
    for (uint32_t i = 0, count = hash_list(h, o->attributes, o->attribute_count); i < count; i++) {
        HASH_WORDS(h, o->attributes[i].location, o->attributes[i].component_type);
        hash_words(h, o->attributes[i].reserved, ARRAY_SIZE(o->attributes[i].reserved));
    }
}

bool make_key(uint64_t library, const struct container *container,
        const struct dxlift_options *options, struct dxlift_key *key, struct diag *diag)
{
    struct hasher h = {.size = KEY_INPUT};

    /* Pointers take some of the reserved bytes, so their number depends on the platform. */
    if (!check_known_options(options, diag))
        return false;
    hash_u64(&h, library);
    hash_device(&h, options);
    hash_bindings(&h, options);
    hash_state(&h, options);
    hash_stream_output(&h, options);
    hash_previous_stage(&h, options);
    hash_bytes(&h, container->data, hash_list(&h, container->data, container->size));
    digest_block(&h);
    memcpy(key->bytes, h.block + CHECKSUM_OFFSET, sizeof(key->bytes));
    return true;
}
