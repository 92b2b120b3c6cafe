#include "checks.h"

struct bytes assemble_statements(const char *statements)
{
    size_t size = strlen(statements) + sizeof("ps_5_0\n");
    char *text = malloc(size);
    struct bytes container;

    ck_assert_ptr_nonnull(text);
    (void)snprintf(text, size, "ps_5_0\n%s", statements);
    container = assemble(text);
    free(text);
    return container;
}

struct dxlift_text_result disassemble_exactly(struct bytes container)
{
    struct dxlift_text_result text;
    enum dxlift_result status = dxlift_disassemble(container.data, container.size, NULL, &text);
    struct bytes copy;

    ck_assert_msg(status == DXLIFT_OK, "%s", text.message);
    ck_assert_uint_eq(strlen(text.data), text.size);
    copy = assemble(text.data);
    ck_assert_msg(same_program(container.data, copy.data), "other tokens from %.900s",
            (const char *)text.data);
    ck_assert_msg(same_signatures(container.data, copy.data), "other signatures from %.900s",
            (const char *)text.data);
    free(copy.data);
    return text;
}

void assert_prints(struct bytes container, const char *expected)
{
    struct dxlift_text_result text = disassemble_exactly(container);

    ck_assert_msg(strstr(text.data, expected), "no \"%.900s\" in:\n%.2000s", expected,
            (const char *)text.data);
    dxlift_text_free(&text);
    free(container.data);
}
