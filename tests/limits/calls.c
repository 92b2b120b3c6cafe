#include "calls.h"

#include "shapes.h"

const char *const call_names[CALL_COUNT] = {"dxlift_translate", "dxlift_shader_parse",
        "dxlift_shader_translate", "dxlift_disassemble", "dxlift_assemble"};

static const struct dxlift_options analysing = {.switches = ANALYSIS_SWITCHES};

/* FNV-1a. */
static uint64_t hash_bytes(const void *data, size_t size)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);

    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static struct answer answer_of(
        enum dxlift_result result, const char *message, const void *output, size_t size)
{
    bool consistent = result == DXLIFT_OK ? output && !*message : !output && !size && *message;

    return (struct answer){result, output ? hash_bytes(output, size) : 0, consistent};
}

static struct answer take_module(enum dxlift_result result, struct dxlift_module *module)
{
    struct answer answer = answer_of(result, module->message, module->code, module->size);

    if (module->code)
        answer.hash +=
                hash_bytes(module->bindings, module->binding_count * sizeof(*module->bindings));
    dxlift_module_free(module);
    return answer;
}

static struct answer take_text(enum dxlift_result result, struct dxlift_text_result *text)
{
    struct answer answer = answer_of(result, text->message, text->data, text->size);

    dxlift_text_free(text);
    return answer;
}

/* What a parsed shader holds shows in the module that it gives. */
static struct answer parse(const struct input *input, const struct dxlift_options *options)
{
    struct dxlift_shader *shader;
    struct dxlift_module module;
    struct dxlift_error error;
    enum dxlift_result result =
            dxlift_shader_parse(input->dxbc, input->size, options, &shader, &error);
    struct answer answer = answer_of(result, error.message, shader, 0);

    if (shader)
        answer.hash =
                take_module(dxlift_shader_translate(shader, &analysing, &module), &module).hash;
    dxlift_shader_free(shader);
    return answer;
}

struct answer make_call(
        const struct input *input, enum call call, const struct dxlift_options *given)
{
    struct dxlift_options copy = given ? *given : analysing;
    const struct dxlift_options *options = &copy;
    struct dxlift_text_result text;
    struct dxlift_module module;

    copy.switches |= ANALYSIS_SWITCHES;
    switch (call) {
    case CALL_TRANSLATE:
        return take_module(dxlift_translate(input->dxbc, input->size, options, &module), &module);
    case CALL_PARSE:
        return parse(input, options);
    case CALL_SHADER_TRANSLATE:
        return take_module(dxlift_shader_translate(input->shader, options, &module), &module);
    case CALL_DISASSEMBLE:
        return take_text(dxlift_disassemble(input->dxbc, input->size, options, &text), &text);
    default:
        return take_text(
                dxlift_assemble(input->text.data, input->text.size, options, &text), &text);
    }
}

bool is_usual(const struct input *input, enum call call, struct answer answer)
{
    return answer.result == DXLIFT_OK && answer.consistent
            && answer.hash == input->usual[call].hash;
}

bool input_init(struct input *input, const char *name, const void *dxbc, size_t size)
{
    *input = (struct input){.dxbc = dxbc, .size = size};
    dxlift_shader_parse(dxbc, size, NULL, &input->shader, NULL);
    dxlift_disassemble(dxbc, size, NULL, &input->text);
    for (enum call call = 0; call < CALL_COUNT; call++) {
        input->usual[call] = make_call(input, call, NULL);
        if (input->usual[call].result != DXLIFT_OK) {
            printf("FAIL %s: %s: %s\n", name, call_names[call],
                    dxlift_result_name(input->usual[call].result));
            return false;
        }
    }
    /* The three ways to a module must agree. */
    input->usual[CALL_PARSE] = input->usual[CALL_SHADER_TRANSLATE] = input->usual[CALL_TRANSLATE];
    return true;
}

void input_free(struct input *input)
{
    dxlift_shader_free(input->shader);
    dxlift_text_free(&input->text);
}
