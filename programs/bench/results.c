/* The files that a run can leave: a table with a row per shader, and a chart. */
#include <inttypes.h>

#include "bench.h"

/* The chart's geometry, in pixels. */
enum {
    CHART_WIDTH = 720,
    LABEL_WIDTH = 280,
    LONGEST_BAR = 380,
    HEADER_HEIGHT = 56,
    ROW_HEIGHT = 26,
    BAR_HEIGHT = 16,
};

static bool finish_file(FILE *file, const char *path)
{
    bool ok = file && !ferror(file);

    if (file && fclose(file))
        ok = false;
    if (!ok)
        perror(path);
    return ok;
}

static void write_row(FILE *file, const struct shader *shader)
{
    fprintf(file, "%s\t%s\t%zu", shader->name, stage_names[shader->stage], shader->dxbc.size);
    for (enum contender c = 0; c < CONTENDER_COUNT; c++) {
        const struct figures *figures = &shader->figures[c];

        fprintf(file, "\t%.2f", 1e6 * figures->translation_time);
        if (c != UNCHECKED)
            fprintf(file, "\t%zu\t%.0f\t%llu", figures->size, 1e6 * figures->compile_time,
                    (unsigned long long)figures->machine.instructions);
    }
    fprintf(file, "\t%zu\t%zu", shader->peak_memory, shader->allocator_calls);
    for (const struct figures *side = shader->sides; side < shader->sides + SIDE_COUNT; side++)
        fprintf(file, "\t%.2f\t%zu\t%.0f\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64,
                1e6 * side->translation_time, side->size, 1e6 * side->compile_time,
                side->machine.instructions, side->machine.scratch, side->machine.waves);
    fputc('\n', file);
}

bool write_table(const struct bench *bench, const char *path)
{
    FILE *file = fopen(path, "w");

    if (file) {
        fputs("shader\tstage\tdxbc_bytes"
              "\tpeer_us\tpeer_bytes\tpeer_radv_us\tpeer_instructions"
              "\tdxlift_us\tdxlift_bytes\tdxlift_radv_us\tdxlift_instructions"
              "\tno_checksum_us"
              "\tadapter_us\tadapter_bytes\tadapter_radv_us\tadapter_instructions"
              "\tpeak_bytes\tallocator_calls"
              "\trival_us\trival_bytes\trival_radv_us\trival_instructions"
              "\trival_scratch\trival_waves"
              "\town_us\town_bytes\town_radv_us\town_instructions\town_scratch\town_waves\n",
                file);
        for (size_t i = 0; i < bench->count; i++)
            write_row(file, &bench->shaders[i]);
    }
    return finish_file(file, path);
}

void add_bar(struct bench *bench, const char *label, double share)
{
    if (bench->bar_count < COUNT_OF(bench->bars))
        bench->bars[bench->bar_count++] = (struct chart_bar){label, share};
}

/* dxlift's bar lies over the peer's, whose length is `unit`. */
static void draw_bar(FILE *file, const struct chart_bar *bar, size_t row, double unit)
{
    size_t top = HEADER_HEIGHT + row * ROW_HEIGHT, baseline = top + BAR_HEIGHT - 3;
    double length = bar->share * unit;

    fprintf(file, "<text x='%d' y='%zu' text-anchor='end'>%s</text>\n", LABEL_WIDTH - 10, baseline,
            bar->label);
    fprintf(file, "<rect x='%d' y='%zu' width='%.1f' height='%d' fill='#d8dde3'/>\n", LABEL_WIDTH,
            top - 2, unit, BAR_HEIGHT + 4);
    fprintf(file, "<rect x='%d' y='%zu' width='%.1f' height='%d' fill='#1f66b3'/>\n", LABEL_WIDTH,
            top, length, BAR_HEIGHT);
    fprintf(file, "<text x='%.1f' y='%zu'>%.2f</text>\n", LABEL_WIDTH + length + 6, baseline,
            bar->share);
}

static void draw_chart(FILE *file, const struct bench *bench)
{
    size_t height = HEADER_HEIGHT + bench->bar_count * ROW_HEIGHT + 8;
    double longest = 1;

    for (size_t i = 0; i < bench->bar_count; i++)
        longest = bench->bars[i].share > longest ? bench->bars[i].share : longest;
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%zu' "
            "font-family='sans-serif' font-size='13' fill='#1b1f24'>\n",
            CHART_WIDTH, height);
    fputs("<rect width='100%' height='100%' fill='#fff'/>\n", file);
    fputs("<text x='16' y='24' font-size='15' font-weight='bold'>dxlift's cost as a share of "
          "vkd3d-shader's</text>\n",
            file);
    fputs("<text x='16' y='42' fill='#57606a'>Blue is dxlift and grey is vkd3d-shader. Shorter is "
          "better.</text>\n",
            file);
    for (size_t i = 0; i < bench->bar_count; i++)
        draw_bar(file, &bench->bars[i], i, LONGEST_BAR / longest);
    fputs("</svg>\n", file);
}

bool write_chart(const struct bench *bench, const char *path)
{
    FILE *file = fopen(path, "w");

    if (file)
        draw_chart(file, bench);
    return finish_file(file, path);
}
