/* dxlift-runner: runs .shader_test files on a Vulkan device. */
#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arguments.h"
#include "skips.h"
#include "supervise.h"
#include "support/folder.h"

enum {
    DEFAULT_TIMEOUT = 60,
    MAX_TIMEOUT = 86400,
    CARRY_ON = -1 /* In place of an exit status. */
};

static const char usage[] =
        "usage: dxlift-runner [OPTION...] PATH...\n"
        "Runs .shader_test files, and those under folders, on a Vulkan device.\n"
        "\n"
        "  --list-devices         print the devices and the features that each lacks\n"
        "  --device NUMBER|TEXT   pick a device by number or by part of its name\n"
        "  --case TEXT            run only the cases whose name holds TEXT\n"
        "  --expand               print the cases with definitions put in; run nothing\n"
        "  --variant LIST         start each case with a target, switches and granted features,\n"
        "                         such as vulkan1.0,variables,all-features; may be repeated\n"
        "  --dump DIR             write modules as .spv and render targets as .png\n"
        "  --search DIR           also look here for 'shader file='\n"
        "  --spirv-val PROGRAM    also check each module with PROGRAM\n"
        "  --allowed-skips FILE   fail a skip for a feature that FILE does not list\n"
        "  --timeout SECONDS      per case and variant (default: 60)\n"
        "  --verbose              also name the cases that pass\n"
        "  --help, --version\n";

static void print_missing(uint64_t bits, const char *(*name_of)(uint64_t))
{
    for (; bits; bits &= bits - 1)
        printf(" %s", name_of(bits & (0 - bits)));
}

static void print_device(const struct gpu *gpu)
{
    uint32_t version = gpu->properties.apiVersion;

    printf("%s, Vulkan %u.%u.%u\n   lacks:", gpu->properties.deviceName,
            VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version),
            VK_API_VERSION_PATCH(version));
    print_missing(gpu_lacked_features(gpu), dxlift_feature_name);
    print_missing(gpu->missing_switches, dxlift_switch_name);
    for (unsigned i = 0; i < GPU_ABILITY_COUNT; i++) {
        if (!gpu->abilities[i])
            printf(" %s", gpu_ability_names[i]);
    }
    printf("\n   validation layer: %s", gpu->validating ? "yes" : "not installed");
    if (gpu->layer_revision)
        printf(", revision %u", gpu->layer_revision);
    putchar('\n');
}

static int list_devices(void)
{
    uint32_t count = 1;

    for (uint32_t i = 0; i < count; i++) {
        char number[16];
        struct gpu gpu;

        (void)snprintf(number, sizeof(number), "%u", i);
        (void)gpu_open(&gpu, number, true);
        count = gpu.device_count;
        if (count)
            printf("%u: ", i);
        if (gpu_ok(&gpu))
            print_device(&gpu);
        else
            fprintf(count ? stdout : stderr, "%s\n", gpu.error);
        gpu_close(&gpu);
    }
    return count ? EXIT_SUCCESS : EXIT_USAGE;
}

static int refuse(const char *problem, const char *subject)
{
    fprintf(stderr, "dxlift-runner: %s: %s\n", subject, problem);
    return EXIT_USAGE;
}

static int add_variant(struct settings *settings, const char *list)
{
    struct variant variant = {.name = list};

    if (settings->variant_count == MAX_VARIANTS)
        return refuse("there are too many variants", list);
    while (*list) {
        size_t length = strcspn(list, ",");
        char word[64];

        (void)snprintf(word, sizeof(word), "%.*s", (int)length, list);
        if (find_choice(word, target_names) >= 0)
            variant.target = (enum dxlift_target)find_choice(word, target_names);
        else if (find_bit(word, dxlift_switch_name))
            variant.switches |= find_bit(word, dxlift_switch_name);
        else if (find_bit(word, dxlift_feature_name) & DXLIFT_GRANTABLE_FEATURES)
            variant.granted_features |= find_bit(word, dxlift_feature_name);
        else if (!strcasecmp(word, "all-features"))
            variant.granted_features = DXLIFT_GRANTABLE_FEATURES;
        else
            return refuse("neither a target nor a switch, nor a feature to grant", word);
        list += length + (list[length] == ',');
    }
    settings->variants[settings->variant_count++] = variant;
    return CARRY_ON;
}

static int set_timeout(struct settings *settings, const char *text)
{
    char *end;
    unsigned long seconds = strtoul(text, &end, 10);

    if (*end || !seconds || seconds > MAX_TIMEOUT)
        return refuse("the timeout must be from 1 to 86400 seconds", text);
    settings->timeout = (unsigned)seconds;
    return CARRY_ON;
}

static int apply_option(int option, struct settings *settings, const char **skips_path)
{
    switch (option) {
    case 'l':
        return list_devices();
    case 'h':
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    case 'V':
        printf("dxlift-runner %s\n", dxlift_version());
        return EXIT_SUCCESS;
    case 'r':
        return add_variant(settings, optarg);
    case 't':
        return set_timeout(settings, optarg);
    case 'd':
        settings->device = optarg;
        return CARRY_ON;
    case 'c':
        settings->case_filter = optarg;
        return CARRY_ON;
    case 'D':
        settings->dump_folder = optarg;
        return CARRY_ON;
    case 's':
        settings->search_folder = optarg;
        return CARRY_ON;
    case 'S':
        settings->spirv_val = optarg;
        return CARRY_ON;
    case 'a':
        *skips_path = optarg;
        return CARRY_ON;
    case 'v':
        settings->verbose = true;
        return CARRY_ON;
    case 'e':
        settings->expand = true;
        return CARRY_ON;
    default:
        fputs("See dxlift-runner --help.\n", stderr);
        return EXIT_USAGE;
    }
}

static const char *from_environment(const char *name)
{
    const char *value = getenv(name);

    return value && *value ? value : NULL;
}

static int read_settings(int argc, char **argv, struct settings *settings)
{
    static const struct option options[] = {{"list-devices", no_argument, NULL, 'l'},
            {"device", required_argument, NULL, 'd'}, {"case", required_argument, NULL, 'c'},
            {"variant", required_argument, NULL, 'r'}, {"dump", required_argument, NULL, 'D'},
            {"search", required_argument, NULL, 's'}, {"spirv-val", required_argument, NULL, 'S'},
            {"allowed-skips", required_argument, NULL, 'a'},
            {"timeout", required_argument, NULL, 't'}, {"verbose", no_argument, NULL, 'v'},
            {"expand", no_argument, NULL, 'e'}, {"help", no_argument, NULL, 'h'},
            {"version", no_argument, NULL, 'V'}, {0}};
    const char *skips_path = from_environment("DXLIFT_RUNNER_ALLOWED_SKIPS");

    *settings = (struct settings){.device = from_environment("DXLIFT_RUNNER_DEVICE"),
            .spirv_val = from_environment("DXLIFT_RUNNER_SPIRV_VAL"),
            .timeout = DEFAULT_TIMEOUT};
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        int status = apply_option(option, settings, &skips_path);

        if (status != CARRY_ON)
            return status;
    }
    if (optind == argc) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    if (!settings->variant_count)
        settings->variant_count = 1;
    if (settings->dump_folder && !make_folders(settings->dump_folder))
        return refuse(strerror(errno), settings->dump_folder);
    if (skips_path)
        settings->allowed_skips = read_allowed_skips(skips_path);
    return skips_path && !settings->allowed_skips ? EXIT_USAGE : CARRY_ON;
}

int main(int argc, char **argv)
{
    struct settings settings;
    struct suite suite = {0};
    int status = read_settings(argc, argv, &settings);

    if (status == CARRY_ON) {
        for (int i = optind; i < argc; i++)
            suite_add(&suite, argv[i]);
        if (settings.expand)
            status = suite_print(&suite, settings.case_filter) ? EXIT_SUCCESS : EXIT_FAILURE;
        else
            status = run_suite_supervised(&suite, &settings);
    }
    suite_free(&suite);
    free(settings.allowed_skips);
    if (fflush(stdout) || ferror(stdout)) {
        fputs("dxlift-runner: cannot write the results\n", stderr);
        return EXIT_FAILURE;
    }
    return status;
}
