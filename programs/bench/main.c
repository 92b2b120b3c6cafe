#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "support/folder.h"

enum {
    EXIT_USAGE = 2,
    SECTION_OPTION = 256, /* Plus the section's index. */
    ALL_STAGES = (1 << STAGE_COUNT) - 1,
};

static const char usage[] =
        "Usage: dxlift-bench [OPTION]... LIST\n"
        "Measures dxlift against libvkd3d-shader. LIST names one shader per line, relative\n"
        "to its own folder. The peer crashes on some shaders; list only those that it takes.\n\n"
        "Sections:\n"
        "  --speed          translation time and output size (the default)\n"
        "  --memory         peak memory and allocator calls\n"
        "  --threads        two threads against one\n"
        "  --compute        RADV's compile time and machine code, for compute shaders\n"
        "  --graphics       the same for vertex and pixel shaders\n"
        "  --run-time       heavy compute shaders of the corpus, run on lavapipe\n"
        "  --all            all of these\n"
        "  --rival DIR      AMD code and time to pipeline against another translator, and speed\n"
        "                   against libvkd3d-shader. For each NAME of the list, DIR has NAME.spv\n"
        "                   and a line in index.tsv: NAME, a tab and the microseconds that its\n"
        "                   translation took. AMD instructions, scratch bytes and waves per SIMD\n"
        "                   may follow, for --counts-only. Bindings are in set 0.\n\n"
        "With --rival:\n"
        "  --counts-only    time nothing, and take the rival's counts from index.tsv if there\n"
        "  --switch NAME    give dxlift one more switch\n"
        "  --without NAME   do not grant dxlift this feature of the device, or 'all'\n"
        "  --dump DIR       write both sides' SPIR-V, NIR, ACO IR and assembly into DIR\n\n"
        "Options:\n"
        "  --stages LIST    only these stages, such as vs,ps (also hs, ds, gs, cs)\n"
        "  --every N        only every Nth of those shaders\n"
        "  --only TEXT      only shaders with TEXT in their name\n"
        "  --rounds N       take the best of N turns (default: 5)\n"
        "  --tsv FILE       write a row of figures per shader; 0 means not measured\n"
        "  --chart FILE     write the ratios of the chosen sections as an SVG chart\n"
        "  --adapter FILE   the libdxlift-vkd3d.so to load (default: this build's)\n"
        "  --profile N      only translate the list N times with dxlift, for a profiler\n"
        "  --help           print this help\n";

static bool (*const sections[])(struct bench *bench) = {report_speed, report_memory, report_threads,
        report_compute_pipelines, report_graphics_pipelines, report_run_time};

static const struct option options[] = {{"speed", no_argument, NULL, SECTION_OPTION},
        {"memory", no_argument, NULL, SECTION_OPTION + 1},
        {"threads", no_argument, NULL, SECTION_OPTION + 2},
        {"compute", no_argument, NULL, SECTION_OPTION + 3},
        {"graphics", no_argument, NULL, SECTION_OPTION + 4},
        {"run-time", no_argument, NULL, SECTION_OPTION + 5}, {"all", no_argument, NULL, 'A'},
        {"stages", required_argument, NULL, 's'}, {"rounds", required_argument, NULL, 'r'},
        {"tsv", required_argument, NULL, 't'}, {"chart", required_argument, NULL, 'c'},
        {"adapter", required_argument, NULL, 'a'}, {"profile", required_argument, NULL, 'p'},
        {"rival", required_argument, NULL, 'R'}, {"counts-only", no_argument, NULL, 'C'},
        {"switch", required_argument, NULL, 'S'}, {"dump", required_argument, NULL, 'D'},
        {"every", required_argument, NULL, 'e'}, {"only", required_argument, NULL, 'o'},
        {"without", required_argument, NULL, 'W'}, {"help", no_argument, NULL, 'h'}, {0}};

struct request {
    unsigned sections; /* A bit for each. */
    struct selection selection;
    unsigned profile_passes;
    const char *table;
    const char *chart;
    const char *adapter;
};

static bool parse_count(const char *text, unsigned *count)
{
    char *end;
    unsigned long number = strtoul(text, &end, 10);

    *count = (unsigned)number;
    return !*end && number >= 1 && number <= 1000000;
}

static bool parse_stages(char *text, unsigned *stages)
{
    *stages = 0;
    for (const char *name = strtok(text, ","); name; name = strtok(NULL, ",")) {
        unsigned stage = 0;

        while (stage < STAGE_COUNT && strcmp(name, stage_names[stage]))
            stage++;
        *stages |= 1u << stage;
    }
    return *stages && *stages <= ALL_STAGES;
}

static bool add_bit(const char *name, const char *(*name_of)(uint64_t), uint64_t *bits)
{
    for (uint64_t bit = 1; bit; bit <<= 1) {
        if (name_of(bit) && !strcmp(name_of(bit), name)) {
            *bits |= bit;
            return true;
        }
    }
    fprintf(stderr, "dxlift-bench: unknown name '%s'\n", name);
    return false;
}

static bool apply_option(struct request *request, struct bench *bench, int option, char *value)
{
    switch (option) {
    case 'A':
        request->sections = ~0u;
        return true;
    case 's':
        return parse_stages(value, &request->selection.stages);
    case 'e':
        return parse_count(value, &request->selection.every);
    case 'o':
        request->selection.part = value;
        return true;
    case 'R':
        bench->rival = value;
        return true;
    case 'C':
        bench->counts_only = true;
        return true;
    case 'S':
        return add_bit(value, dxlift_switch_name, &bench->own_switches);
    case 'W':
        bench->withheld_features |= strcmp(value, "all") ? 0 : UINT64_MAX;
        return !strcmp(value, "all")
                || add_bit(value, dxlift_feature_name, &bench->withheld_features);
    case 'D':
        bench->dump = value;
        return true;
    case 'r':
        return parse_count(value, &bench->rounds);
    case 'p':
        return parse_count(value, &request->profile_passes);
    case 't':
        request->table = value;
        return true;
    case 'c':
        request->chart = value;
        return true;
    case 'a':
        request->adapter = value;
        return true;
    default:
        if (option >= SECTION_OPTION)
            request->sections |= 1u << (option - SECTION_OPTION);
        return option >= SECTION_OPTION;
    }
}

static bool profile(const struct bench *bench, unsigned passes)
{
    printf("%zu shaders, %.2f ms per pass\n", bench->count,
            1e3 * translate_list(bench, NATIVE, passes) / passes);
    return true;
}

static bool compare(struct bench *bench, const struct request *request)
{
    bool ok = true;

    if (request->sections) {
        if (!load_adapter(request->adapter))
            return false;
        drop_refused(bench);
        printf("dxlift %s against %s: %zu shaders, best of %u rounds\n", dxlift_version(),
                peer_version(), bench->count, bench->rounds);
    }
    for (size_t i = 0; i < COUNT_OF(sections) && bench->count; i++) {
        if (request->sections >> i & 1)
            ok &= sections[i](bench);
        ok &= !fflush(stdout);
    }
    if (bench->rival && bench->count)
        ok &= report_rival(bench);
    if (request->table)
        ok &= write_table(bench, request->table);
    if (request->chart)
        ok &= write_chart(bench, request->chart);
    return ok;
}

int main(int argc, char **argv)
{
    struct request request = {.selection = {ALL_STAGES, 1, NULL}, .adapter = ADAPTER_PATH};
    struct bench bench = {.rounds = 5};
    bool ok = true;

    for (int option; ok && (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == 'h')
            return fputs(usage, stdout) < 0;
        ok = apply_option(&request, &bench, option, optarg);
    }
    ok &= bench.rival
            || !(bench.counts_only || bench.dump || bench.own_switches || bench.withheld_features);
    if (!ok || optind != argc - 1) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    if (bench.dump && !make_folders(bench.dump)) {
        perror(bench.dump);
        return EXIT_USAGE;
    }
    if (!request.sections && !bench.counts_only)
        request.sections = 1;

    ok = load_list(&bench, argv[optind], &request.selection)
            && (request.profile_passes ? profile(&bench, request.profile_passes)
                                       : compare(&bench, &request));
    if (ok && !bench.count)
        fputs("dxlift-bench: there is no shader to measure\n", stderr);
    if (bench.left_out)
        fprintf(stderr, "dxlift-bench: %zu refused shaders are not in the figures\n",
                bench.left_out);
    free_list(&bench);
    return ok && bench.count && !bench.left_out ? EXIT_SUCCESS : EXIT_FAILURE;
}
