/* The state of one case as it runs, and how it ends.
 *
 * fail() and skip() do not return. That leaks nothing, as all memory belongs to the device. */
#ifndef DXLIFT_RUNNER_TEST_H
#define DXLIFT_RUNNER_TEST_H

#include <setjmp.h>

#include "harness/pipeline.h"
#include "script.h"
#include "settings.h"

enum {
    MAX_BINDINGS = 256,
    FIRST_AUTOMATIC_BINDING = 100, /* Leaves lower numbers to `bind` and to GLSL. */
    MAX_CAPTURES = 256,
    MAX_LINKED_ELEMENTS = 128,
    MAX_PUSH_SIZE = 4096,
    PARAMETER_COUNT = 3, /* Those that are members of struct dxlift_options. */
    LISTED_PARAMETERS = DXLIFT_INDEX_VIEW_VIEWPORTS + 1,
    ALL_PARAMETERS = PARAMETER_COUNT + LISTED_PARAMETERS,
    UNSET_BYTE = 0xcd /* Fills memory that nothing has given a value. */
};

/* These carry on from enum dxlift_class. */
enum name_kind {
    NAME_ATTRIBUTE = DXLIFT_CLASS_INSTANCES + 1,
    NAME_INDICES,
    NAME_TARGET,
    NAME_DEPTH,
    NAME_STENCIL,
    NAME_STREAM
};

struct name {
    uint32_t kind; /* enum dxlift_class or enum name_kind */
    uint32_t index;
    uint32_t space;
};

struct resource {
    struct resource *next;
    struct name name;
    struct view view;
    bool per_instance;
};

struct shader {
    unsigned line;
    struct spirv glsl;     /* Compiled; or else: */
    const void *container; /* For dxlift. */
    size_t container_size;
    const struct dxlift_reflection *reflection; /* NULL if it is GLSL or does not parse. */
    struct dxlift_error parse_error;
};

/* From a `descriptor` command. */
struct named_descriptor {
    struct named_descriptor *next;
    struct dxlift_descriptor_slot slot;
    VkDescriptorType type;
    struct name name;
};

struct root;

struct explicit_link {
    bool given;
    struct dxlift_signature_element elements[MAX_LINKED_ELEMENTS];
    uint32_t count;
};

struct word {
    const char *text;
    unsigned line;
    bool quoted;
    bool taken;
};

struct command {
    const struct line *lines; /* Its first line, then the indented ones. */
    size_t line_count;
    const char *name;
    struct word *arguments;
    size_t argument_count;
    const struct word *values; /* After the lone '='; NULL if there is none. */
    size_t value_count;
};

struct test {
    struct gpu *gpu;
    const struct settings *settings;
    const struct test_case *test_case;
    const struct variant *variant;
    jmp_buf end;
    unsigned line; /* Where a failure would be reported. */
    bool failed;
    bool checked;  /* There has been a probe or another check. */
    unsigned step; /* Counts draws, dispatches and translations, to name dumped files. */
    struct command command;

    const struct shader *shaders[STAGE_COUNT];
    const struct shader *last_shader;
    const struct shader *unparsed; /* Until a `refuse` expects it. */
    struct resource *resources;
    struct draw draw;

    struct dxlift_options options; /* The members that are the same for every stage. */
    bool automatic_given;
    bool unbound_is_error;
    struct dxlift_binding bindings[MAX_BINDINGS];
    uint32_t heap_bases[MAX_BINDINGS];
    uint32_t binding_count;
    struct root *root;
    struct dxlift_parameter parameters[LISTED_PARAMETERS];
    uint32_t parameter_values[ALL_PARAMETERS];
    struct dxlift_stream_output_entry captures[MAX_CAPTURES];
    uint32_t capture_count;
    bool link_all;
    struct explicit_link links[STAGE_COUNT];
    struct named_descriptor *descriptors;
    uint8_t push_data[MAX_PUSH_SIZE];
    bool push_given[MAX_PUSH_SIZE];
};

/* Prints "FAIL file:line: [case] (variant): " for a message to follow. */
void print_place(const char *verdict, const struct test_case *test_case, unsigned line,
        const struct variant *variant);

/* Fails the case, but lets it go on. */
void complain(struct test *t, const char *format, ...) __attribute__((format(printf, 2, 3)));
_Noreturn void fail(struct test *t, const char *format, ...) __attribute__((format(printf, 2, 3)));
_Noreturn void skip(struct test *t, const char *feature);

/* Fails or skips if the harness has recorded a reason to. */
void check_gpu(struct test *t);

void *allocate(struct test *t, size_t size);
char *format_text(struct test *t, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Where `--dump` wants a file of the current step, or NULL. */
const char *dump_path(struct test *t, const char *subject, const char *extension);

#endif
