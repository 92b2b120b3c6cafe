/* The dxlift program: picks the command. */
#include <errno.h>
#include <string.h>

#include "command.h"
#include "system.h"

static const struct command *const commands[] = {
        &compile_command, &link_command, &info_command, &disasm_command, &asm_command};

static void print_overview(FILE *stream)
{
    fputs("Usage: dxlift COMMAND [OPTION]... FILE...\n"
          "Translates Direct3D shader bytecode (DXBC, models 4.0 to 5.1) to Vulkan SPIR-V.\n\n"
          "Commands:\n",
            stream);
    for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
        fprintf(stream, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nOptions:\n"
          "  -h, --help     print this help; after a command, that command's options\n"
          "      --version  print the release\n\n"
          "Example: dxlift compile -o shader.spv shader.dxbc\n",
            stream);
}

static enum status run_command(const struct command *command, int count, char **arguments)
{
    struct settings settings;
    enum status status = parse_arguments(command, count, arguments, &settings);

    if (!status && settings.help)
        print_command_help(command);
    else if (!status)
        status = command->run(command, &settings);
    lists_free(&settings.lists);
    return status;
}

static enum status dispatch(int count, char **arguments)
{
    if (count < 2) {
        print_overview(stderr);
        return STATUS_TROUBLE;
    }
    if (!strcmp(arguments[1], "--help") || !strcmp(arguments[1], "-h")) {
        print_overview(stdout);
        print_features();
        return STATUS_OK;
    }
    if (!strcmp(arguments[1], "--version")) {
        printf("dxlift %s\n", dxlift_version());
        return STATUS_OK;
    }
    for (size_t i = 0; i < ARRAY_SIZE(commands); i++) {
        if (!strcmp(arguments[1], commands[i]->name))
            return run_command(commands[i], count - 2, arguments + 2);
    }
    return complain(STATUS_TROUBLE, arguments[1], "unknown command; try 'dxlift --help'");
}

int run_program(int count, char **arguments)
{
    static char error_buffer[BUFSIZ];
    enum status status;

    /* Whole lines, so that those of several processes do not mix. */
    setvbuf(stderr, error_buffer, _IOLBF, sizeof(error_buffer));
    status = dispatch(count, arguments);
    if ((fflush(stdout) || ferror(stdout)) && status != STATUS_TROUBLE)
        status = complain(STATUS_TROUBLE, "<stdout>", strerror(errno));
    return (int)status;
}
