/* What a native call asks of its allocator. The peer takes no allocator, so it has no figure. */
#include "bench.h"
#include "support/counting_allocator.h"
#include "support/peer_options.h"

static double share_of_bound(const struct shader *shader)
{
    return (double)shader->peak_memory / (double)promised_peak_memory(shader->dxbc.size);
}

static void measure_memory(struct shader *shader)
{
    struct allocation_counts counts = {0};
    struct dxlift_options options = peer_like_options;
    struct dxlift_module module;

    options.allocator = counting_allocator(&counts);
    dxlift_translate(shader->dxbc.data, shader->dxbc.size, &options, &module);
    dxlift_module_free(&module);
    shader->peak_memory = counts.peak;
    shader->allocator_calls = counts.calls;
}

bool report_memory(struct bench *bench)
{
    const struct shader *largest = bench->shaders, *tightest = largest, *busiest = largest;
    size_t calls = 0;

    for (struct shader *s = bench->shaders; s < bench->shaders + bench->count; s++) {
        measure_memory(s);
        calls += s->allocator_calls;
        if (s->peak_memory > largest->peak_memory)
            largest = s;
        if (share_of_bound(s) > share_of_bound(tightest))
            tightest = s;
        if (s->allocator_calls > busiest->allocator_calls)
            busiest = s;
    }
    puts("\nMemory of a native call");
    printf("  %-46s%8.1f  %s\n", "highest peak, KiB", (double)largest->peak_memory / 1024,
            largest->name);
    printf("  %-46s%8.3f  %s\n", "highest share of 128 KiB + 24 x the container",
            share_of_bound(tightest), tightest->name);
    printf("  %-46s%8zu  %s\n", "most allocator calls", busiest->allocator_calls, busiest->name);
    printf("  %-46s%8.2f\n", "mean allocator calls", (double)calls / (double)bench->count);
    return true;
}
