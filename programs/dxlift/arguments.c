/* The command line of one command: "--name value", "--name=value", "-x value", "-xvalue", operands
 * anywhere, and "--" before operands that start with a dash. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "paths.h"
#include "values.h"

struct parser {
    const struct command *command;
    struct settings *settings;
    char **next;
    char **end;
};

enum status usage_error(const struct command *command, const char *problem)
{
    complain(STATUS_TROUBLE, command->name, problem);
    fprintf(stderr, "Try 'dxlift %s --help'.\n", command->name);
    return STATUS_TROUBLE;
}

/* Frees `problem`. */
static enum status refuse_argument(const struct parser *p, char *problem)
{
    usage_error(p->command, problem);
    free(problem);
    return STATUS_TROUBLE;
}

/* `value` is what was attached to the option, or NULL. */
static enum status apply_option(struct parser *p, const struct option *option, const char *value)
{
    const char *expected;

    if (!option->value && value)
        return refuse_argument(p, format_text("--%s takes no value", option->name));
    if (option->value && !value) {
        if (p->next == p->end)
            return refuse_argument(
                    p, format_text("--%s needs a value: %s", option->name, option->value));
        value = *p->next++;
    }
    expected = option->parse(value, (char *)p->settings + option->offset);
    if (expected)
        return refuse_argument(
                p, format_text("--%s '%s': expected %s", option->name, value, expected));
    return STATUS_OK;
}

static enum status parse_option(struct parser *p, const char *argument)
{
    bool is_long = argument[1] == '-';
    const char *rest = argument + 2;
    size_t length = strcspn(rest, "=");
    uint64_t bit = is_long ? bit_named(rest, strlen(rest), dxlift_switch_name) : 0;

    if (!strcmp(argument, "--help") || !strcmp(argument, "-h")) {
        p->settings->help = true;
        return STATUS_OK;
    }
    if (bit & p->command->switches) {
        p->settings->options.switches |= bit;
        return STATUS_OK;
    }
    for (const struct option *option = p->command->options; option && option->name; option++) {
        if (is_long && is_word(rest, length, option->name))
            return apply_option(p, option, rest[length] ? rest + length + 1 : NULL);
        if (argument[1] == option->letter)
            return apply_option(p, option, *rest ? rest : NULL);
    }
    return refuse_argument(p, format_text("unknown option '%s'", argument));
}

enum status parse_arguments(
        const struct command *command, int count, char **arguments, struct settings *settings)
{
    struct parser p = {command, settings, arguments, arguments + count};
    bool only_operands = false;

    *settings = (struct settings){.inputs = arguments};
    while (p.next < p.end && !settings->help) {
        char *argument = *p.next++;

        if (only_operands || argument[0] != '-' || !argument[1])
            settings->inputs[settings->input_count++] = argument;
        else if (!strcmp(argument, "--"))
            only_operands = true;
        else if (parse_option(&p, argument))
            return STATUS_TROUBLE;
    }
    if (settings->help)
        return STATUS_OK;
    if (!settings->input_count)
        return usage_error(command, "no input is given");
    if (settings->input_count > 1 && !command->many_inputs)
        return usage_error(command, "only one input can be given");
    return STATUS_OK;
}

struct dxlift_options options_of(const struct settings *settings)
{
    struct dxlift_options options = settings->options;
    const struct lists *lists = &settings->lists;

    options.bindings = lists->bindings;
    options.binding_count = lists->binding_count;
    options.stream_output = lists->stream_output;
    options.stream_output_count = lists->stream_output_count;
    options.attributes = lists->attributes;
    options.attribute_count = lists->attribute_count;
    for (uint32_t i = 0; i < ARRAY_SIZE(settings->parameters); i++) {
        if (settings->parameters[i].source) {
            options.parameters = settings->parameters;
            options.parameter_count = i + 1;
        }
    }
    return options;
}
