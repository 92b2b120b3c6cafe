/* dxlift-compare: runs shaders under two translations, and reports where the results differ. */
#define _POSIX_C_SOURCE 200809L
#include <dlfcn.h>
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "supervise.h"
#include "support/folder.h"

enum {
    CARRY_ON = -1 /* In place of an exit status. */
};

static const char usage[] =
        "usage: dxlift-compare [OPTION...] SHADER...\n"
        "Runs vertex, pixel and compute shaders (DXBC) on a Vulkan device with seeded inputs, as\n"
        "dxlift and a reference translate them, and reports results that differ beyond rounding.\n"
        "\n"
        "  --library FILE         the reference: a library with vkd3d_shader_compile()\n"
        "                         (default: dxlift's plainest form)\n"
        "  --target NAME          vulkan1.0 to vulkan1.4 (default: vulkan1.1)\n"
        "  --switch LIST          dxlift's switches, such as texel-buffers,precise\n"
        "  --with LIST            grant dxlift these features, or 'all' that the device has\n"
        "  --without LIST         do without these features of the device\n"
        "  --seed N               the first seed (default: 0)\n"
        "  --seeds N              how many seeds to try (default: 4)\n"
        "  --noise BITS           allow for relative errors of 2^-BITS (default: 19)\n"
        "  --device NUMBER|TEXT   pick a device by number or by part of its name\n"
        "  --timeout SECONDS      for each compile and each run (default: 60)\n"
        "  --validate             use the Vulkan validation layer\n"
        "  --dump DIR             write both modules of each shader into DIR\n"
        "  --help, --version\n";

static int refuse(const char *subject, const char *problem)
{
    fprintf(stderr, "dxlift-compare: %s: %s\n", subject, problem);
    return EXIT_USAGE;
}

static int set_number(const char *text, uint32_t least, uint32_t most, uint32_t *number)
{
    char *end;
    long long value = strtoll(text, &end, 10);

    if (end == text || *end || value < least || value > most) {
        fprintf(stderr, "dxlift-compare: %s: expected a number from %u to %u\n", text, least, most);
        return EXIT_USAGE;
    }
    *number = (uint32_t)value;
    return CARRY_ON;
}

static int add_bits(
        char *list, const char *(*name_of)(uint64_t), const char *problem, uint64_t *bits)
{
    for (const char *word = strtok(list, ", "); word; word = strtok(NULL, ", ")) {
        uint64_t bit = 1;

        while (bit && !(name_of(bit) && !strcmp(name_of(bit), word)))
            bit <<= 1;
        if (!bit)
            return refuse(word, problem);
        *bits |= bit;
    }
    return CARRY_ON;
}

static int set_target(const char *name, struct settings *settings)
{
    static const char *const names[] = {
            "vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "vulkan1.4"};

    for (unsigned i = 0; i < sizeof(names) / sizeof(*names); i++) {
        if (!strcmp(name, names[i])) {
            settings->target = (enum dxlift_target)(DXLIFT_TARGET_VULKAN_1_0 + i);
            return CARRY_ON;
        }
    }
    return refuse(name, "not a target");
}

static int load_library(const char *path, struct settings *settings)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, "vkd3d_shader_compile") : NULL;

    if (!symbol)
        return refuse("--library", dlerror());
    memcpy(&settings->library, &symbol, sizeof(settings->library));
    return CARRY_ON;
}

static int apply_option(int option, struct settings *settings)
{
    switch (option) {
    case 'h':
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    case 'V':
        printf("dxlift-compare %s\n", dxlift_version());
        return EXIT_SUCCESS;
    case 'l':
        return load_library(optarg, settings);
    case 'T':
        return set_target(optarg, settings);
    case 's':
        return add_bits(optarg, dxlift_switch_name, "not a switch", &settings->switches);
    case 'w':
        if (strcmp(optarg, "all"))
            return add_bits(
                    optarg, dxlift_feature_name, "not a feature", &settings->granted_features);
        settings->grant_all = true;
        return CARRY_ON;
    case 'W':
        return add_bits(optarg, dxlift_feature_name, "not a feature", &settings->withheld_features);
    case 'e':
        return set_number(optarg, 0, UINT32_MAX, &settings->first_seed);
    case 'E':
        return set_number(optarg, 1, 1000000, &settings->seed_count);
    case 'n':
        return set_number(optarg, 4, 23, &settings->noise_bits);
    case 't':
        return set_number(optarg, 1, 86400, &settings->timeout);
    case 'd':
        settings->device = optarg;
        return CARRY_ON;
    case 'D':
        settings->dump_folder = optarg;
        return CARRY_ON;
    case 'v':
        settings->validate = true;
        return CARRY_ON;
    default:
        fputs("See dxlift-compare --help.\n", stderr);
        return EXIT_USAGE;
    }
}

int main(int argc, char **argv)
{
    static const struct option options[] = {{"library", required_argument, NULL, 'l'},
            {"target", required_argument, NULL, 'T'}, {"switch", required_argument, NULL, 's'},
            {"with", required_argument, NULL, 'w'}, {"without", required_argument, NULL, 'W'},
            {"seed", required_argument, NULL, 'e'}, {"seeds", required_argument, NULL, 'E'},
            {"noise", required_argument, NULL, 'n'}, {"device", required_argument, NULL, 'd'},
            {"timeout", required_argument, NULL, 't'}, {"validate", no_argument, NULL, 'v'},
            {"dump", required_argument, NULL, 'D'}, {"help", no_argument, NULL, 'h'},
            {"version", no_argument, NULL, 'V'}, {0}};
    struct settings settings = {.seed_count = 4, .noise_bits = 19, .timeout = 60};
    int status = CARRY_ON, option;

    while (status == CARRY_ON && (option = getopt_long(argc, argv, "h", options, NULL)) != -1)
        status = apply_option(option, &settings);
    if (status == CARRY_ON && optind == argc) {
        fputs(usage, stderr);
        status = EXIT_USAGE;
    }
    if (status == CARRY_ON && settings.dump_folder && !make_folders(settings.dump_folder)) {
        fprintf(stderr, "dxlift-compare: %s: %s\n", settings.dump_folder, strerror(errno));
        status = EXIT_USAGE;
    }
    if (status == CARRY_ON)
        status = judge_all(&settings, argv + optind, (size_t)(argc - optind));
    if (fflush(stdout) || ferror(stdout)) {
        fputs("dxlift-compare: cannot write the results\n", stderr);
        return EXIT_FAILURE;
    }
    return status;
}
