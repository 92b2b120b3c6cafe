#include "assemble.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

#include "dxlift_text.h"

struct bytes assemble(const char *text)
{
    struct dxlift_text_result result;
    enum dxlift_result status = dxlift_assemble(text, strlen(text), NULL, &result);
    struct bytes bytes = {.size = result.size};

    ck_assert_msg(status == DXLIFT_OK, "line %u, column %u: %s, in:\n%.1000s", result.line,
            result.column, result.message, text);
    bytes.data = calloc(result.size + 1, 1);
    ck_assert_ptr_nonnull(bytes.data);
    memcpy(bytes.data, result.data, result.size);
    dxlift_text_free(&result);
    return bytes;
}
