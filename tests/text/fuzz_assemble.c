/* Takes its input as a text and as a container. Whatever is accepted must survive the round trip.
 */
#include <stdio.h>
#include <stdlib.h>

#include "dxlift_text.h"
#include "parts.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition, const char *what, const struct dxlift_text_result *result)
{
    if (condition)
        return;
    (void)fprintf(stderr, "%s (%u:%u: %s)\n", what, result->line, result->column, result->message);
    abort();
}

static void check_report(enum dxlift_result status, const struct dxlift_text_result *result)
{
    require((status == DXLIFT_OK) == (result->data != NULL), "data and status disagree", result);
    require((status == DXLIFT_OK) == !result->message[0], "message and status disagree", result);
    require((status == DXLIFT_ERROR_SYNTAX) == (result->line && result->column),
            "position and status disagree", result);
    for (size_t i = 0; i < result->warning_count; i++) {
        const struct dxlift_text_warning *warning = dxlift_text_get_warning(result, i);

        require(warning && warning->line && warning->column && warning->message[0],
                "a warning is incomplete", result);
    }
}

static void check_round_trip(const void *container, size_t size, uint64_t switches)
{
    struct dxlift_options options = {.switches = switches};
    struct dxlift_text_result text, copy;
    enum dxlift_result status = dxlift_disassemble(container, size, &options, &text);

    check_report(status, &text);
    require(status != DXLIFT_ERROR_CHECKSUM, "the assembler wrote a wrong checksum", &text);
    if (status != DXLIFT_OK)
        return;
    require(dxlift_assemble(text.data, text.size, NULL, &copy) == DXLIFT_OK,
            "the printed text does not assemble", &copy);
    require(same_program(container, copy.data), "the tokens changed", &copy);
    require(same_signatures(container, copy.data), "the signatures changed", &copy);
    dxlift_text_free(&copy);
    dxlift_text_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct dxlift_text_result container;

    check_report(dxlift_assemble(data, size, NULL, &container), &container);
    if (container.data)
        check_round_trip(container.data, container.size, 0);
    dxlift_text_free(&container);
    check_round_trip(data, size, DXLIFT_SWITCH_SKIP_CHECKSUM);
    return 0;
}
