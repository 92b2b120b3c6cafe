/* Each row of opcodes.def must be one that its class's emitter can serve. */
#include <stdio.h>

#include "dxbc/decode.h"
#include "suite.h"

enum detail_kind {
    DETAIL_NONE,
    DETAIL_SPIRV,
    DETAIL_GLSL,
    DETAIL_NUMBER
};

static const struct {
    enum detail_kind detail;
    const char *forms;
} classes[] = {
#define CLASS(name, kind, detail, emitter, forms) {DETAIL_##detail, " " forms " "},
#include "dxbc/classes.def"
#undef CLASS
};

static const struct {
    unsigned code;
    const char *detail; /* As it is spelled. */
} rows[] = {
#define OP(name, code, mnemonic, dst, src, stages, class, detail) {code, #detail},
#include "dxbc/opcodes.def"
#undef OP
};

static enum detail_kind kind_of(const char *detail)
{
    if (strstr(detail, "SpvOp") == detail)
        return DETAIL_SPIRV;
    if (strstr(detail, "GLSLstd450") == detail)
        return DETAIL_GLSL;
    return strcmp(detail, "0") ? DETAIL_NUMBER : DETAIL_NONE;
}

START_TEST(operands_suit_the_class)
{
    const struct opcode_info *info = opcode_info(rows[_i].code);
    char form[sizeof(info->operands) + 2];

    ck_assert_uint_le(info->operand_count, MAX_OPERANDS);
    snprintf(form, sizeof(form), " %s ", info->operand_count ? info->operands : "-");
    ck_assert_msg(strstr(classes[info->class].forms, form),
            "%s has the operands%sbut its class serves%s", opcode_name(rows[_i].code), form,
            classes[info->class].forms);
    for (unsigned i = 0; i < info->operand_count; i++) {
        ck_assert_int_ne(letter_info(info->operands[i])->role, ROLE_NONE);
        ck_assert_int_eq(ascii_lower(info->operands[i]) != info->operands[i], i < info->dst_count);
    }
}
END_TEST

/* A NUMBER may be 0. */
START_TEST(detail_suits_the_class)
{
    const struct opcode_info *info = opcode_info(rows[_i].code);
    enum detail_kind given = kind_of(rows[_i].detail), wanted = classes[info->class].detail;

    ck_assert_msg(given == wanted || (given == DETAIL_NONE && wanted == DETAIL_NUMBER),
            "the class of %s cannot use the detail %s", opcode_name(rows[_i].code),
            rows[_i].detail);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("opcode table");
    TCase *cases = tcase_create("rows");

    tcase_add_loop_test(cases, operands_suit_the_class, 0, ARRAY_SIZE(rows));
    tcase_add_loop_test(cases, detail_suits_the_class, 0, ARRAY_SIZE(rows));
    suite_add_tcase(suite, cases);
    return run_suite(suite);
}
