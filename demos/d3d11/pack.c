/* Stands in for Microsoft's compiler while the demo is built, and is no part of it. It makes the
 * containers that assembly text cannot describe: a signature alone, and a shader with its classes.
 *
 * usage: pack FILE.asm OUTPUT, where OUTPUT ends in .vs, .ps, .inputs or .outputs */
#include <stdlib.h>

#include "dxbc/container.h"
#include "dxlift_text.h"
#include "support/file.h"

/* The IFCE chunk of sprite.ps.asm. Offsets are in bytes, and 0xffff stands for no register. */
/* clang-format off */
static const uint16_t classes[] = {
        2, 0, 2, 0, 1, 0, 1, 0,             /* Instances, types, interfaces and slots, */
        68, 0, 44, 0, 28, 0,                /* and where the first three lie. */
        1, 0, 2, 0, 100, 0, 104, 0,         /* An interface: slots, tables, and its two lists. */
        112, 0, 0, 1, 0, 0,                 /* Types: name, id, vectors, textures, samplers. */
        121, 0, 0, 0, 0, 0,
        130, 0, 1, 1, 2, 0, 0xffff, 0xffff, /* Instances: name, type, elements, and bases. */
        139, 0, 0, 2, 2, 1, 0xffff, 0xffff,
        1, 0,                               /* The interface's types, */
        0, 0, 1, 0,                         /* and their tables. */
};
/* clang-format on */
static const char names[36] = "Tint\0\0\0\0\0Negative\0negative\0tints";

static struct chunk class_chunk(void)
{
    static uint8_t data[sizeof(classes) + sizeof(names)];

    for (size_t i = 0; i < sizeof(classes); i++)
        data[i] = (uint8_t)(classes[i / 2] >> i % 2 * 8);
    memcpy(data + sizeof(classes), names, sizeof(names));
    return (struct chunk){.data = data, .size = sizeof(data), .tag = TAG('I', 'F', 'C', 'E')};
}

static bool write_container(const char *path, const struct chunk *chunks, uint32_t count)
{
    size_t size = container_size(chunks, count);
    uint8_t *data = malloc(size);
    FILE *file = data ? fopen(path, "wb") : NULL;
    bool ok = false;

    if (file) {
        container_write(data, chunks, count, CHECKSUM_RETAIL);
        ok = fwrite(data, 1, size, file) == size;
        ok = !fclose(file) && ok;
    }
    if (!ok)
        perror(path);
    free(data);
    return ok;
}

static bool pack(const struct container *whole, const char *path)
{
    const struct chunk chunks[] = {whole->inputs, whole->outputs, whole->code, class_chunk()};
    const char *ending = strrchr(path, '.');

    if (!strcmp(ending, ".inputs"))
        return write_container(path, &whole->inputs, 1);
    if (!strcmp(ending, ".outputs"))
        return write_container(path, &whole->outputs, 1);
    return write_container(path, chunks, strcmp(ending, ".ps") ? 3 : 4);
}

int main(int argc, char **argv)
{
    struct dxlift_text_result dxbc;
    struct container whole;
    struct bytes text;
    struct diag diag;
    bool ok = false;

    if (argc != 3 || !strchr(argv[2], '.') || !read_file(argv[1], &text)) {
        fputs("usage: pack FILE.asm OUTPUT\n", stderr);
        return EXIT_FAILURE;
    }
    diag_init(&diag, NULL);
    if (dxlift_assemble(text.data, text.size, NULL, &dxbc) != DXLIFT_OK)
        fprintf(stderr, "%s:%u:%u: %s\n", argv[1], dxbc.line, dxbc.column, dxbc.message);
    else
        ok = container_parse(&whole, dxbc.data, dxbc.size, NULL, &diag) && pack(&whole, argv[2]);
    dxlift_text_free(&dxbc);
    free(text.data);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
