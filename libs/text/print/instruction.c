/* Instructions: a mnemonic, its suffixes and its operands. */
#include "print/printer.h"

static void print_flag(struct buffer *text, enum keyword_set set, uint32_t token, unsigned bit)
{
    const char *name = keyword_name(set, bit);

    if (name && token >> bit & 1) {
        buffer_add_char(text, '_');
        buffer_add_string(text, name);
    }
}

void print_flag_suffixes(struct buffer *text, const struct inst *inst)
{
    enum keyword_set set;

    if (!opcode_flag_set(inst->opcode, &set))
        return;
    /* sync names its flags from the highest bit down. */
    for (unsigned i = 0; i < 32; i++)
        print_flag(text, set, inst->token, inst->opcode == OP_SYNC ? 31 - i : i);
}

void print_return_type(struct buffer *text, uint32_t types)
{
    for (unsigned i = 0; i < 4; i++) {
        buffer_add_char(text, i ? ',' : '(');
        buffer_add_keyword(text, KEYWORDS_RETURN_TYPE, bit_field(types, 4 * i, 4));
    }
    buffer_add_char(text, ')');
}

static void print_offsets(struct buffer *text, uint32_t token)
{
    for (unsigned i = 0; i < 3; i++) {
        uint32_t offset = bit_field(token, OFFSETS_SHIFT + 4 * i, 4);

        buffer_add_char(text, i ? ',' : '(');
        print_value(text, (offset ^ 8) - 8, STYLE_INTEGER);
    }
    buffer_add_char(text, ')');
}

static void print_dimension(struct buffer *text, uint32_t token)
{
    uint32_t dimension = bit_field(token, DIMENSION_SHIFT, 5);
    uint32_t stride = bit_field(token, STRIDE_SHIFT, STRIDE_BITS);

    buffer_add_char(text, '(');
    buffer_add_keyword(text, KEYWORDS_DIMENSION, dimension);
    if (stride || dimension == DXLIFT_DIMENSION_STRUCTURED) {
        buffer_add_string(text, ", stride=");
        buffer_add_decimal(text, stride);
    }
    buffer_add_char(text, ')');
}

static void print_extensions(struct buffer *text, const struct inst *inst)
{
    if (inst->sample_controls)
        buffer_add_string(text, "_aoffimmi");
    if (inst->resource_dimension)
        buffer_add_string(text, "_indexable");
    if (inst->sample_controls)
        print_offsets(text, inst->sample_controls);
    if (inst->resource_dimension)
        print_dimension(text, inst->resource_dimension);
    if (inst->return_type)
        print_return_type(text, inst->return_type >> RETURN_TYPE_SHIFT);
}

static void print_suffixes(struct buffer *text, const struct inst *inst)
{
    unsigned precise = bit_field(inst->token, TOKEN_PRECISE_SHIFT, 4);

    if (opcode_has_test(inst->opcode))
        buffer_add_string(text, inst->token & TOKEN_TEST_NONZERO ? "_nz" : "_z");
    print_extensions(text, inst);
    print_flag_suffixes(text, inst);
    if (inst->token & TOKEN_SATURATE && inst->opcode != OP_SYNC)
        buffer_add_string(text, "_sat");
    if (precise == 15) {
        buffer_add_string(text, " [precise]");
    } else if (precise) {
        buffer_add_string(text, " [precise(");
        print_mask(text, precise);
        buffer_add_string(text, ")]");
    }
}

/* Arithmetic on one type is done in the destination's precision. */
static unsigned working_precision(const struct inst *inst, unsigned index)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    char result = info->operands[0], role = info->operands[index];
    bool converted = (result == 'F' && (role == 'f' || role == 'v'))
            || (result == 'U' && role == 'u' && info->class != CLASS_COMPARE) || role == 'm';

    return operand_precision(&inst->operands[converted ? 0 : index]);
}

void print_instruction(struct printer *p, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);

    buffer_add_string(&p->text, opcode_name(inst->opcode));
    if (inst->opcode != OP_FCALL)
        print_suffixes(&p->text, inst);
    for (unsigned i = 0; i < info->operand_count; i++) {
        buffer_add_string(&p->text, i ? ", " : " ");
        print_operand(p, &inst->operands[i], info->operands[i], working_precision(inst, i));
    }
    if (inst->opcode == OP_FCALL) {
        buffer_add_char(&p->text, '[');
        buffer_add_decimal(&p->text, inst->call_site);
        buffer_add_char(&p->text, ']');
    }
}
