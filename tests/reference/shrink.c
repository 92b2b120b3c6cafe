/* Shrinking by lines. The interpreter turns down what is malformed, endless or undefined, so the
 * result fails for the translator's reasons and not for its own. */
#include <stdlib.h>
#include <string.h>

#include "sample.h"

struct shrinker {
    struct sample *best;
    struct sample candidate;
    bool (*still_fails)(const struct sample *, void *);
    void *context;
};

static bool adopt_candidate(struct shrinker *s)
{
    struct memory result;

    if (sample_interpret(&s->candidate, &result).outcome != OUTCOME_FINISHED
            || !s->still_fails(&s->candidate, s->context))
        return false;
    sample_copy(s->best, &s->candidate);
    return true;
}

/* At least `length` lines, and on to the end of any construct that they open. */
static bool remove_run(struct shrinker *s, size_t first, size_t length)
{
    size_t end = first;
    int depth = 0;

    while (end < s->best->count && depth >= 0 && (depth || end < first + length))
        depth += line_depth_change(s->best->lines[end++]);
    if (depth)
        return false;
    sample_copy(&s->candidate, s->best);
    sample_remove_lines(&s->candidate, first, end - first);
    return adopt_candidate(s);
}

/* Keeps what is inside a construct. */
static bool unwrap(struct shrinker *s, size_t first)
{
    size_t at = first;
    int depth = 0;

    if (line_depth_change(s->best->lines[first]) <= 0)
        return false;
    sample_copy(&s->candidate, s->best);
    do {
        const char *line = s->candidate.lines[at];
        int before = depth;

        depth += line_depth_change(line);
        if (!before || !depth || (depth == 1 && line_starts_arm(line)))
            sample_remove_lines(&s->candidate, at, 1);
        else
            at++;
    } while (depth);
    return adopt_candidate(s);
}

static size_t first_instruction(const struct sample *sample)
{
    size_t line = 1;

    while (line < sample->count && !strncmp(sample->lines[line], "dcl_", 4))
        line++;
    return line;
}

static void shrink_instructions(struct shrinker *s)
{
    size_t first = first_instruction(s->best);

    for (size_t length = (s->best->count - first + 1) / 2; length; length /= 2) {
        for (size_t line = first; line < s->best->count;) {
            if (!remove_run(s, line, length) && (length > 1 || !unwrap(s, line)))
                line += length;
        }
    }
}

/* The interpreter would not miss the thread id's, and a shader test needs a UAV to probe. */
static void shrink_declarations(struct shrinker *s)
{
    for (size_t line = first_instruction(s->best); --line;) {
        if (!strstr(s->best->lines[line], "vThreadID") && !strstr(s->best->lines[line], " u0"))
            remove_run(s, line, 1);
    }
}

void sample_shrink(
        struct sample *sample, bool (*still_fails)(const struct sample *, void *), void *context)
{
    struct shrinker *s = malloc(sizeof(*s));
    size_t before;

    if (!s)
        abort();
    s->best = sample;
    s->still_fails = still_fails;
    s->context = context;
    do {
        before = sample->count;
        shrink_instructions(s);
    } while (sample->count < before);
    shrink_declarations(s);
    free(s);
}
