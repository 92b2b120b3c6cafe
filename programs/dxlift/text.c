/* dxlift asm and dxlift disasm. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "dxlift_text.h"
#include "files.h"
#include "paths.h"
#include "values.h"

typedef enum dxlift_result converter(const void *data, size_t size,
        const struct dxlift_options *options, struct dxlift_text_result *result);

/* As compilers put it, so that editors can jump there. */
static void report_at(
        const char *name, uint32_t line, uint32_t column, const char *label, const char *message)
{
    char *text = format_text("%s:%u:%u: %s%s", name, line, column, label, message);

    print_error_line(text);
    free(text);
}

static void report_result(
        const char *name, enum status status, const struct dxlift_text_result *result)
{
    const struct dxlift_text_warning *warning;

    for (size_t i = 0; (warning = dxlift_text_get_warning(result, i)); i++)
        report_at(name, warning->line, warning->column, "warning: ", warning->message);
    if (status && result->line)
        report_at(name, result->line, result->column, "", result->message);
    else if (status)
        complain(status, name, result->message);
}

/* The text has only the first of two programs or signatures. */
static void report_repeated_chunks(
        const char *name, const struct bytes *container, const struct dxlift_options *options)
{
    struct dxlift_signatures *signatures;

    if (!dxlift_signatures_parse(container->data, container->size, options, &signatures, NULL))
        print_warnings(name, signatures->warnings & DXLIFT_WARNING_REPEATED_CHUNK);
    dxlift_free(signatures);
}

static enum status convert_file(
        converter *convert, const struct settings *settings, const char *output)
{
    const char *input = settings->inputs[0];
    struct file_identity source, older;
    struct dxlift_text_result result;
    struct bytes bytes;
    enum status status;

    if (identify_older_output(output, &older) && identify_input(input, &source)
            && same_file(&source, &older))
        return complain(STATUS_TROUBLE, output, OUTPUT_IS_INPUT);
    if (!read_input(input, &bytes))
        return complain(STATUS_TROUBLE, input_name(input), strerror(errno));

    status = status_of(convert(bytes.data, bytes.size, &settings->options, &result));
    report_result(input_name(input), status, &result);
    if (!status && convert == dxlift_disassemble)
        report_repeated_chunks(input_name(input), &bytes, &settings->options);
    if (!status && !write_output(output, result.data, result.size))
        status = complain(STATUS_TROUBLE, output_name(output), strerror(errno));
    dxlift_text_free(&result);
    free(bytes.data);
    return status;
}

static enum status run_asm(const struct command *command, const struct settings *settings)
{
    if (!settings->output)
        return usage_error(command, "give -o FILE");
    return convert_file(dxlift_assemble, settings, settings->output);
}

static enum status run_disasm(const struct command *command, const struct settings *settings)
{
    (void)command;
    return convert_file(dxlift_disassemble, settings, settings->output ? settings->output : "-");
}

static const struct option output_option[] = {
        {"output", "FILE", parse_string, SETTING(output), "write the result to FILE", 'o'},
        {0},
};

const struct command asm_command = {.name = "asm",
        .operands = "-o FILE FILE",
        .summary = "Assemble text in FXC's syntax to a DXBC container",
        .options = output_option,
        .run = run_asm};

const struct command disasm_command = {.name = "disasm",
        .operands = "FILE",
        .summary = "Print a shader as text in FXC's syntax",
        .options = output_option,
        .switches = DXLIFT_SWITCH_SKIP_CHECKSUM,
        .run = run_disasm};
