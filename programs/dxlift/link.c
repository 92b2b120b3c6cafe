/* dxlift link: whether the stages of a pipeline fit each other as they are. */
#include "command.h"
#include "files.h"
#include "stages.h"
#include "values.h"

static const struct option link_options[] = {
        DEVICE_OPTIONS,
        {"attributes", "LIST", parse_attributes, SETTING(lists),
                "check the first stage against 0=float,1=uint...", 0},
        {0},
};

static enum status check_link(const struct dxlift_module *producer,
        const struct dxlift_module *consumer, const struct dxlift_options *options,
        const char *path)
{
    struct dxlift_error error;
    enum dxlift_result result = DXLIFT_OK;

    if (producer->code)
        result = dxlift_stages_link(producer->io, consumer->io, options, &error);
    else if (options->attributes)
        result = dxlift_attributes_link(consumer->io, options, &error);
    return result ? complain(STATUS_REFUSED, input_name(path), error.message) : STATUS_OK;
}

static enum status run_link(const struct command *command, const struct settings *settings)
{
    struct dxlift_options options = options_of(settings);
    struct dxlift_module producer = {0}, consumer;
    enum status status = STATUS_OK;

    if (settings->input_count < 2 && !options.attributes)
        return usage_error(command, "give two stages or more, or one and --attributes");
    for (size_t i = 0; i < settings->input_count; i++) {
        enum status next = translate_unlinked(settings->inputs[i], &options, &consumer);

        if (!next)
            next = check_link(&producer, &consumer, &options, settings->inputs[i]);
        if (next > status)
            status = next;
        dxlift_module_free(&producer);
        producer = consumer;
        if (!producer.code)
            break;
    }
    dxlift_module_free(&producer);
    return status;
}

const struct command link_command = {.name = "link",
        .operands = "FILE...",
        .summary = "Tell whether stages, in pipeline order, link as they are",
        .options = link_options,
        .switches = UINT64_MAX,
        .many_inputs = true,
        .takes_features = true,
        .run = run_link};
