#include "spirv/types.h"

/* The low bits of a key's kind. Scalar constants use their enum type. */
enum {
    KNOWN_POINTER = TYPE_COUNT,
    KNOWN_ARRAY,
    KNOWN_PAIR,
    KNOWN_BLOCK,
    KNOWN_IMAGE,
    KNOWN_SAMPLER,
    KNOWN_SAMPLED_IMAGE,
    KNOWN_FUNCTION,
    KNOWN_VECTOR,
    KNOWN_NULL,
};

static const SpvDecoration access_decorations[] = {SpvDecorationNonReadable,
        SpvDecorationNonWritable, SpvDecorationCoherent, SpvDecorationVolatile};

static ALWAYS_INLINE uint32_t new_type(
        struct spv *b, SpvOp op, const uint32_t *operands, size_t count)
{
    uint32_t *words = spv_room(b, SECTION_GLOBALS);
    uint32_t id = spv_id(b);

    words[0] = spv_head(op, 2 + count);
    words[1] = id;
    UNROLLED
    for (size_t i = 0; i < count; i++)
        words[2 + i] = operands[i];
    return spv_keep(b, SECTION_GLOBALS, 2 + count, id);
}

static ALWAYS_INLINE uint32_t known_type(struct spv *b, uint32_t kind, uint64_t key, SpvOp op,
        const uint32_t *operands, size_t count)
{
    uint32_t known = map_peek(&b->known, kind, key);
    uint32_t *id;

    if (known)
        return known;
    id = map_place(&b->known, kind, key);
    if (!*id)
        *id = new_type(b, op, operands, count);
    return *id;
}

static uint64_t two_words(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

uint32_t spv_declare_type(struct spv *b, enum type type, unsigned width)
{
    uint32_t bits = type_bits(type);
    uint32_t id;

    if (width > 1)
        id = new_type(b, SpvOpTypeVector, WORDS(spv_type(b, type, 1), width));
    else if (type == TYPE_BOOL)
        id = new_type(b, SpvOpTypeBool, NULL, 0);
    else if (is_float(type))
        id = new_type(b, SpvOpTypeFloat, WORDS(bits));
    else
        id = new_type(b, SpvOpTypeInt, WORDS(bits, type == TYPE_I32 || type == TYPE_I16));
    b->types[type][width - 1] = id;
    return id;
}

uint32_t spv_void(struct spv *b)
{
    if (!b->void_type)
        b->void_type = new_type(b, SpvOpTypeVoid, NULL, 0);
    return b->void_type;
}

NO_INLINE uint32_t spv_pointer(struct spv *b, SpvStorageClass storage, uint32_t pointee)
{
    return known_type(b, KNOWN_POINTER, two_words(storage, pointee), SpvOpTypePointer,
            WORDS(storage, pointee));
}

NO_INLINE uint32_t spv_array(struct spv *b, uint32_t element, uint32_t length, unsigned stride)
{
    uint32_t length_id = length ? spv_u32(b, length) : 0;
    uint32_t *id = map_place(&b->known, KNOWN_ARRAY | stride << 8, two_words(element, length));

    if (*id)
        return *id;
    *id = length ? new_type(b, SpvOpTypeArray, WORDS(element, length_id))
                 : new_type(b, SpvOpTypeRuntimeArray, WORDS(element));
    if (stride)
        SPV_DECORATE(b, *id, SpvDecorationArrayStride, stride);
    return *id;
}

uint32_t spv_pair(struct spv *b, uint32_t first, uint32_t second)
{
    return known_type(
            b, KNOWN_PAIR, two_words(first, second), SpvOpTypeStruct, WORDS(first, second));
}

uint32_t spv_block(
        struct spv *b, uint32_t member, uint32_t offset, SpvDecoration kind, unsigned access)
{
    uint32_t *id =
            map_place(&b->known, KNOWN_BLOCK | access << 8 | kind << 16, two_words(member, offset));

    if (*id)
        return *id;
    *id = new_type(b, SpvOpTypeStruct, WORDS(member));
    SPV_DECORATE(b, *id, kind);
    spv_write(b, SECTION_DECORATIONS, SpvOpMemberDecorate,
            WORDS(*id, 0, SpvDecorationOffset, offset));
    for (; access; access &= access - 1)
        spv_write(b, SECTION_DECORATIONS, SpvOpMemberDecorate,
                WORDS(*id, 0, access_decorations[lowest_bit(access)]));
    return *id;
}

uint32_t spv_image(struct spv *b, struct spv_image image)
{
    uint32_t sampled_type = spv_type(b, image.type, 1);
    uint32_t traits = (uint32_t)(image.dim | image.format << 8 | image.arrayed << 16
            | image.multisampled << 17 | image.storage << 18);

    return known_type(b, KNOWN_IMAGE, two_words(sampled_type, traits), SpvOpTypeImage,
            WORDS(sampled_type, image.dim, 0, image.arrayed, image.multisampled,
                    image.storage ? 2 : 1, image.format));
}

uint32_t spv_sampler(struct spv *b)
{
    return known_type(b, KNOWN_SAMPLER, 0, SpvOpTypeSampler, NULL, 0);
}

uint32_t spv_sampled_image(struct spv *b, uint32_t image)
{
    return known_type(b, KNOWN_SAMPLED_IMAGE, image, SpvOpTypeSampledImage, WORDS(image));
}

static NO_INLINE uint32_t declare_constant(struct spv *b, enum type type, uint32_t bits)
{
    uint32_t *id = map_place(&b->known, type, type == TYPE_BOOL ? bits != 0 : bits);

    if (*id)
        return *id;
    if (type == TYPE_BOOL)
        *id = spv_define(b, SECTION_GLOBALS, bits ? SpvOpConstantTrue : SpvOpConstantFalse,
                spv_type(b, type, 1), NULL, 0);
    else
        *id = spv_define(b, SECTION_GLOBALS, SpvOpConstant, spv_type(b, type, 1), WORDS(bits));
    return *id;
}

uint32_t spv_constant(struct spv *b, enum type type, uint32_t bits)
{
    uint32_t id = map_peek(&b->known, type, bits);

    return id ? id : declare_constant(b, type, bits);
}

uint32_t spv_double(struct spv *b, uint64_t bits)
{
    uint32_t *id = map_place(&b->known, TYPE_F64, bits);

    if (!*id)
        *id = spv_define(b, SECTION_GLOBALS, SpvOpConstant, spv_type(b, TYPE_F64, 1),
                WORDS((uint32_t)bits, (uint32_t)(bits >> 32)));
    return *id;
}

uint32_t spv_constant_vector(struct spv *b, enum type type, const uint32_t ids[4], unsigned width)
{
    struct packed_ids packed = pack_ids(ids);
    uint32_t known = map_peek(&b->known, KNOWN_VECTOR | packed.kind, packed.key);
    uint32_t *id;

    if (known)
        return known;
    id = map_place(&b->known, KNOWN_VECTOR | packed.kind, packed.key);

    if (!*id)
        *id = spv_define_some(b, SECTION_GLOBALS, SpvOpConstantComposite, spv_type(b, type, width),
                ids, 4, width);
    return *id;
}

uint32_t spv_null(struct spv *b, uint32_t type)
{
    uint32_t *id = map_place(&b->known, KNOWN_NULL, type);

    if (!*id)
        *id = spv_define(b, SECTION_GLOBALS, SpvOpConstantNull, type, NULL, 0);
    return *id;
}

uint32_t spv_constant_array(struct spv *b, uint32_t type, const uint32_t *ids, uint32_t count)
{
    uint32_t *words = spv_reserve_long(b, SECTION_GLOBALS, 3 + (size_t)count);
    uint32_t id = spv_id(b);

    if (words) {
        words[0] = spv_head(SpvOpConstantComposite, 3 + (size_t)count);
        words[1] = type;
        words[2] = id;
        memcpy(words + 3, ids, count * sizeof(*ids));
    }
    return id;
}

NO_INLINE uint32_t spv_variable(
        struct spv *b, SpvStorageClass storage, uint32_t pointee, uint32_t initializer)
{
    uint32_t operands[] = {storage, initializer};
    uint32_t id = spv_define_some(b, SECTION_GLOBALS, SpvOpVariable,
            spv_pointer(b, storage, pointee), operands, 2, initializer ? 2 : 1);

    b->variable_count++;
    if (b->version >= SPV_VERSION_1_4 || storage == SpvStorageClassInput
            || storage == SpvStorageClassOutput) {
        *spv_room(b, SECTION_INTERFACE) = id;
        spv_keep(b, SECTION_INTERFACE, 1, 0);
    }
    return id;
}

void spv_decorate_access(struct spv *b, uint32_t variable, unsigned access)
{
    for (; access; access &= access - 1)
        SPV_DECORATE(b, variable, access_decorations[lowest_bit(access)]);
}

HOT_INLINE void spv_function(struct spv *b, uint32_t id, uint32_t result_type,
        uint32_t parameter_type, uint32_t *parameters, unsigned count)
{
    uint32_t operands[] = {result_type, parameter_type, parameter_type};
    uint32_t type = known_type(b, KNOWN_FUNCTION | count << 8,
            two_words(result_type, parameter_type), SpvOpTypeFunction, operands, 1 + count);

    SPV_DO(b, SpvOpFunction, result_type, id, SpvFunctionControlMaskNone, type);
    for (unsigned i = 0; i < count; i++)
        parameters[i] =
                spv_define(b, SECTION_CODE, SpvOpFunctionParameter, parameter_type, NULL, 0);
    spv_label(b, spv_id(b));
}

void spv_procedure(struct spv *b, uint32_t id)
{
    spv_function(b, id, spv_void(b), 0, NULL, 0);
}

NO_INLINE void spv_call(struct spv *b, uint32_t procedure)
{
    SPV_OP(b, SpvOpFunctionCall, spv_void(b), procedure);
}

void spv_function_end(struct spv *b)
{
    if (b->block)
        spv_terminate(b, SpvOpReturn);
    spv_write(b, SECTION_CODE, SpvOpFunctionEnd, NULL, 0);
}
