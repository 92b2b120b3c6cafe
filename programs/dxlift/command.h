/* A command, its options, and what the command line sets. */
#ifndef DXLIFT_PROGRAM_COMMAND_H
#define DXLIFT_PROGRAM_COMMAND_H

#include <stdbool.h>

#include "lists.h"
#include "report.h"

struct settings {
    char **inputs;
    size_t input_count;
    const char *output;
    const char *output_folder;
    const char *root_signature;
    const char *previous_stage;
    const char *previous_module;
    uint32_t layout_flags;
    uint32_t threads; /* 0 means one per processor. */
    bool json;
    bool help;
    struct dxlift_options options; /* Without the two below; see options_of(). */
    struct lists lists;
    struct dxlift_parameter parameters[DXLIFT_INDEX_VIEW_VIEWPORTS + 1];
};

/* The result points into `settings`. */
struct dxlift_options options_of(const struct settings *settings);

struct option {
    const char *name;  /* Without its dashes. NULL ends a table. */
    const char *value; /* What help calls the value, or NULL if there is none. */
    /* Stores the value in the member of struct settings at `offset`. Returns NULL, or a phrase that
     * says what it expected instead. */
    const char *(*parse)(const char *text, void *member);
    size_t offset;
    const char *help;
    char letter;
};

#define SETTING(member) offsetof(struct settings, member)

/* Rows of the table of each command that translates. */
/* clang-format off */
#define DEVICE_OPTIONS                                                                             \
    {"target", "vulkan1.N", parse_target, SETTING(options.target),                                 \
            "vulkan1.0 to vulkan1.4 (default: vulkan1.1)", 0},                                     \
    {"without", "FEATURE", parse_without, SETTING(options),                                        \
            "the device lacks FEATURE; also a list, or all", 0},                                   \
    {"with", "FEATURE", parse_with, SETTING(options),                                              \
            "grant FEATURE, or undo a --without for it", 0}
/* clang-format on */

struct command {
    const char *name;
    const char *operands;
    const char *summary;
    const struct option *options;
    uint64_t switches; /* Those of enum dxlift_switch that it offers, each as "--NAME". */
    bool many_inputs;
    bool takes_features;
    enum status (*run)(const struct command *command, const struct settings *settings);
};

extern const struct command compile_command;
extern const struct command link_command;
extern const struct command info_command;
extern const struct command asm_command;
extern const struct command disasm_command;

/* `arguments` follow the command's name. Its operands are moved to the front, for `inputs`. The
 * lists of `settings` need freeing even after a failure. */
enum status parse_arguments(
        const struct command *command, int count, char **arguments, struct settings *settings);

/* Prints the problem and where to find help. Returns STATUS_TROUBLE. */
enum status usage_error(const struct command *command, const char *problem);

void print_command_help(const struct command *command);
void print_features(void);

#endif
