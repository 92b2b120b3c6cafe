/* dxlift info: a file holds a shader, a root signature, both, or just the signatures of a stage. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "describe.h"
#include "files.h"
#include "stages.h"
#include "values.h"

struct contents {
    struct dxlift_shader *shader;
    enum dxlift_result shader_result;
    struct dxlift_error shader_error;
    struct dxlift_signatures *signatures; /* Only if there is no program. */

    struct dxlift_root_signature *root;
    enum dxlift_result root_result; /* Of parsing, then of validation. */
    struct dxlift_error root_error;
};

/* Damaged or not. */
static bool has_root_signature(const struct contents *c)
{
    return c->root || c->root_result == DXLIFT_ERROR_INVALID_ROOT_SIGNATURE
            || c->root_result == DXLIFT_ERROR_LIMIT;
}

static void print_contents(const struct contents *c, bool json)
{
    struct document d = {.json = json};

    put_open(&d, NULL, NEST_SECTION);
    if (c->shader)
        describe_shader(&d, dxlift_shader_reflect(c->shader));
    if (c->signatures) {
        describe_signature(&d, "inputs", &c->signatures->inputs);
        describe_signature(&d, "outputs", &c->signatures->outputs);
        describe_signature(&d, "patch_constants", &c->signatures->patch_constants);
    }
    if (has_root_signature(c)) {
        put_open(&d, "root_signature", NEST_SECTION);
        put_bool(&d, "valid", !c->root_result);
        if (c->root_result)
            put_string(&d, "problem", c->root_error.message);
        if (c->root)
            describe_root_signature(&d, c->root);
        put_close(&d);
    }
    put_close(&d);
}

static enum status report_contents(const struct contents *c, const char *name, bool json)
{
    bool root_only = c->shader_result == DXLIFT_ERROR_INVALID_CONTAINER && has_root_signature(c);

    if (!c->shader && !c->signatures && !root_only)
        return complain(status_of(c->shader_result), name, c->shader_error.message);
    if (c->shader)
        print_warnings(name, dxlift_shader_reflect(c->shader)->warnings);
    if (c->signatures)
        print_warnings(name, c->signatures->warnings);
    if (c->shader || c->signatures || c->root)
        print_contents(c, json);
    /* A shader is usable whatever it embeds, since the host may bring another root signature. */
    if (c->root_result && (root_only || status_of(c->root_result) == STATUS_TROUBLE))
        return complain(status_of(c->root_result), name, c->root_error.message);
    return STATUS_OK;
}

static enum status run_info(const struct command *command, const struct settings *settings)
{
    const char *name = input_name(settings->inputs[0]);
    struct contents c;
    struct bytes bytes;
    enum status status;

    (void)command;
    if (!read_input(settings->inputs[0], &bytes))
        return complain(STATUS_TROUBLE, name, strerror(errno));
    c.shader_result = dxlift_shader_parse(
            bytes.data, bytes.size, &settings->options, &c.shader, &c.shader_error);
    c.signatures = c.shader ? NULL : parse_bare_signatures(&bytes, &settings->options);
    c.root_result = dxlift_root_signature_parse(
            bytes.data, bytes.size, &settings->options, &c.root, &c.root_error);
    if (c.root)
        c.root_result = dxlift_root_signature_validate(c.root, NULL, &c.root_error);

    status = report_contents(&c, name, settings->json);
    dxlift_free(c.root);
    dxlift_free(c.signatures);
    dxlift_shader_free(c.shader);
    free(bytes.data);
    return status;
}

static const struct option info_options[] = {
        {"json", NULL, parse_flag, SETTING(json), "print one JSON object", 0},
        {0},
};

const struct command info_command = {.name = "info",
        .operands = "FILE",
        .summary = "Describe a shader or a root signature",
        .options = info_options,
        .switches = DXLIFT_SWITCH_SKIP_CHECKSUM,
        .run = run_info};
