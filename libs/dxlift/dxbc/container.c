#include "dxbc/container.h"

enum {
    VERSION_OFFSET = 20,
    SIZE_OFFSET = 24,
    CHUNK_COUNT_OFFSET = 28,
    CONTAINER_HEADER_SIZE = 32,
    CHUNK_HEADER_SIZE = 8,
};

/* Direct3D 9 bytecode has no container: it opens with its version token. */
static bool is_d3d9_version(uint32_t token)
{
    return token >> 17 == 0x7fff && bit_field(token, 8, 8) >= 1 && bit_field(token, 8, 8) <= 3;
}

static struct chunk *chunk_for_tag(struct container *container, uint32_t tag)
{
    switch (tag) {
    case TAG('S', 'H', 'D', 'R'):
    case TAG('S', 'H', 'E', 'X'):
        return &container->code;
    case TAG('I', 'S', 'G', 'N'):
    case TAG('I', 'S', 'G', '1'):
        return &container->inputs;
    case TAG('O', 'S', 'G', 'N'):
    case TAG('O', 'S', 'G', '5'):
    case TAG('O', 'S', 'G', '1'):
        return &container->outputs;
    case TAG('P', 'C', 'S', 'G'):
    case TAG('P', 'S', 'G', '1'):
        return &container->patch_constants;
    case TAG('R', 'T', 'S', '0'):
        return &container->root_signature;
    case TAG('I', 'F', 'C', 'E'):
        return &container->interfaces;
    default:
        return NULL;
    }
}

static bool refuse_effect(const char *profile, struct diag *diag)
{
    return diag_fail(diag, DXLIFT_ERROR_INVALID_CONTAINER, 0,
            "this is an effect (%s), whose shaders must be taken out of it first", profile);
}

/* Says what the input is, since it is no container. */
static bool refuse_other_format(const uint8_t *bytes, size_t size, struct diag *diag)
{
    uint32_t first = size >= 4 ? read_u32(bytes) : 0;

    if (is_d3d9_version(first))
        return diag_fail(diag, DXLIFT_ERROR_D3D9, 0,
                "this is Direct3D 9 bytecode (shader model %u.%u); dxlift reads models 4.0 to 5.1",
                bytes[1], bytes[0]);
    if (first == TAG('B', 'C', 0xc0, 0xde))
        return diag_fail(diag, DXLIFT_ERROR_DXIL, 0,
                "this is DXIL bitcode (shader model 6); dxlift reads models 4.0 to 5.1");
    if (first == 0xfeff2001)
        return refuse_effect("fx_5_0", diag);
    if (first == 0xfeff0901)
        return refuse_effect("fx_2_0, for Direct3D 9", diag);
    return diag_fail(diag, DXLIFT_ERROR_INVALID_CONTAINER, 0,
            "not a DXBC container: the input does not start with \"DXBC\"");
}

static bool check_container_header(const uint8_t *bytes, size_t size, struct diag *diag)
{
    uint32_t stated;

    if (size < 4 || read_u32(bytes) != TAG('D', 'X', 'B', 'C'))
        return refuse_other_format(bytes, size, diag);
    if (size < CONTAINER_HEADER_SIZE)
        return diag_fail(
                diag, DXLIFT_ERROR_INVALID_CONTAINER, size, "the container ends inside its header");
    if (read_u32(bytes + VERSION_OFFSET) != 1)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_CONTAINER, VERSION_OFFSET,
                "unknown container version %#x", read_u32(bytes + VERSION_OFFSET));

    stated = read_u32(bytes + SIZE_OFFSET);
    if (stated > size || stated < CONTAINER_HEADER_SIZE)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_CONTAINER, SIZE_OFFSET,
                "the container states a size of %u bytes, but the input has %.0f", stated,
                (double)size);
    if (stated > MAX_CONTAINER_SIZE)
        return diag_fail(diag, DXLIFT_ERROR_LIMIT, SIZE_OFFSET,
                "the container has %u bytes; the limit is %d", stated, MAX_CONTAINER_SIZE);
    return true;
}

static bool find_chunks(struct container *container, struct diag *diag)
{
    const uint8_t *bytes = container->data;
    uint32_t size = container->size;
    uint32_t count = read_u32(bytes + CHUNK_COUNT_OFFSET);

    if (count > (size - CONTAINER_HEADER_SIZE) / 4)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_CONTAINER, CHUNK_COUNT_OFFSET,
                "a table of %u chunks does not fit in the container", count);

    for (uint32_t i = 0; i < count; i++) {
        uint32_t entry = CONTAINER_HEADER_SIZE + 4 * i;
        uint32_t offset = read_u32(bytes + entry);
        uint32_t tag, length;
        struct chunk *chunk;

        if (offset > size - CHUNK_HEADER_SIZE)
            return diag_fail(diag, DXLIFT_ERROR_INVALID_CONTAINER, entry,
                    "chunk %u starts outside the container", i);
        tag = read_u32(bytes + offset);
        length = read_u32(bytes + offset + 4);
        offset += CHUNK_HEADER_SIZE;
        if (length > size - offset)
            return diag_fail(diag, DXLIFT_ERROR_INVALID_CONTAINER, offset - 4,
                    "chunk %u ends outside the container", i);

        container->has_dxil |= tag == TAG('D', 'X', 'I', 'L');
        container->is_effect |= tag == TAG('F', 'X', '1', '0');
        container->is_library |= tag == TAG('L', 'I', 'B', 'H') || tag == TAG('L', 'I', 'B', 'F');
        chunk = chunk_for_tag(container, tag);
        if (chunk && chunk->data)
            diag_warn(diag, DXLIFT_WARNING_REPEATED_CHUNK);
        else if (chunk)
            *chunk = (struct chunk){bytes + offset, length, tag, offset};
    }
    return true;
}

bool container_parse(struct container *container, const void *data, size_t size,
        const struct dxlift_options *options, struct diag *diag)
{
    if (!size)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_CONTAINER, 0,
                "the input is empty, so it is not a DXBC container");
    if (!data)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0, "the input pointer is NULL");
    if (!check_container_header(data, size, diag))
        return false;

    /* Bytes after the stated size are padding: games pass whole archive blocks. */
    *container = (struct container){.data = data};
    container->size = read_u32(container->data + SIZE_OFFSET);
    if (!find_chunks(container, diag))
        return false;

    /* DXIL may be unsigned, and its host needs to hear "DXIL", not "checksum". */
    if (container->has_dxil || (options && options->switches & DXLIFT_SWITCH_SKIP_CHECKSUM)
            || checksum_matches(container->data, container->size))
        return true;
    return diag_fail(diag, DXLIFT_ERROR_CHECKSUM, 4,
            "the checksum does not match: the container is damaged or was edited");
}

bool container_require_code(const struct container *container, struct diag *diag)
{
    if (container->has_dxil)
        return diag_fail(diag, DXLIFT_ERROR_DXIL, 0,
                "this is DXIL (shader model 6); dxlift reads models 4.0 to 5.1");
    if (container->code.data)
        return true;
    if (container->is_effect)
        return refuse_effect("fx_4_0 or fx_4_1", diag);
    if (container->is_library)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_CONTAINER, 0,
                "this is a library (lib_4_0 to lib_5_0), which must be linked first");
    if (container->root_signature.data)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_CONTAINER, 0,
                "the container holds a root signature, no shader");
    return diag_fail(diag, DXLIFT_ERROR_INVALID_CONTAINER, 0,
            "the container has %sno SHDR or SHEX chunk",
            has_signatures(container) ? "signatures, but " : "");
}

size_t container_size(const struct chunk *chunks, uint32_t count)
{
    size_t size = CONTAINER_HEADER_SIZE;

    for (uint32_t i = 0; i < count; i++)
        size += 4 + CHUNK_HEADER_SIZE + (size_t)chunks[i].size;
    return size;
}

void container_write(
        uint8_t *out, const struct chunk *chunks, uint32_t count, enum checksum_variant variant)
{
    uint32_t offset = CONTAINER_HEADER_SIZE + 4 * count;

    for (size_t i = 0; i < count; i++) {
        write_u32(out + CONTAINER_HEADER_SIZE + 4 * i, offset);
        write_u32(out + offset, chunks[i].tag);
        write_u32(out + offset + 4, chunks[i].size);
        if (chunks[i].size)
            memcpy(out + offset + CHUNK_HEADER_SIZE, chunks[i].data, chunks[i].size);
        offset += CHUNK_HEADER_SIZE + chunks[i].size;
    }
    write_u32(out, TAG('D', 'X', 'B', 'C'));
    write_u32(out + VERSION_OFFSET, 1);
    write_u32(out + SIZE_OFFSET, offset);
    write_u32(out + CHUNK_COUNT_OFFSET, count);
    checksum_store(out, offset, variant);
}
