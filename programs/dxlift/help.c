#include <stdio.h>
#include <string.h>

#include "command.h"

enum {
    HELP_WIDTH = 80,
    HELP_COLUMN = 30,
};

static void print_bit_names(uint64_t mask, const char *(*name_of)(uint64_t bit), const char *prefix)
{
    int column = printf(" ");

    for (uint64_t bit = 1; bit; bit <<= 1) {
        const char *name = mask & bit ? name_of(bit) : NULL;

        if (!name)
            continue;
        if ((size_t)column + strlen(prefix) + strlen(name) >= HELP_WIDTH)
            column = printf("\n ") - 1;
        column += printf(" %s%s", prefix, name);
    }
    putchar('\n');
}

void print_features(void)
{
    puts("\nFeatures of the device, which compile assumes unless --without names them:");
    print_bit_names(DXLIFT_ASSUMED_FEATURES, dxlift_feature_name, "");
    puts("Features that it uses only if --with names them:");
    print_bit_names(DXLIFT_GRANTABLE_FEATURES, dxlift_feature_name, "");
}

static void print_option(const struct option *option)
{
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("      ");

    column += printf("--%s", option->name);
    if (option->value)
        column += printf(" %s", option->value);
    if (column + 2 > HELP_COLUMN) {
        putchar('\n');
        column = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - column, "", option->help);
}

void print_command_help(const struct command *command)
{
    static const struct option help = {.name = "help", .help = "print this help", .letter = 'h'};

    printf("Usage: dxlift %s [OPTION]... %s\n%s.\nA FILE of - is standard input or "
           "output.\n\nOptions:\n",
            command->name, command->operands, command->summary);
    for (const struct option *option = command->options; option && option->name; option++)
        print_option(option);
    print_option(&help);
    if (command->switches) {
        puts("\nSwitches, described in dxlift(1):");
        print_bit_names(command->switches, dxlift_switch_name, "--");
    }
    if (command->takes_features)
        print_features();
    puts("\nExit status: 0 for success, 1 for a refused input, 2 for a usage or I/O error.");
}
