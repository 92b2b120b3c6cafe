/* Compares a picture with a thumbnail whose pixels are the means of its blocks. Devices differ in
 * filtering and in where they put triangles, which moves single pixels but hardly a block. */
#include <png.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHANNELS = 3,
    BLOCK = 12,   /* The side of a block, in pixels. */
    TOLERANCE = 8 /* Of 255. */
};

struct picture {
    png_image header;
    png_bytep pixels;
};

static bool load(const char *path, struct picture *picture)
{
    png_image *header = &picture->header;

    header->version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_file(header, path)) {
        header->format = PNG_FORMAT_RGB;
        picture->pixels = malloc(PNG_IMAGE_SIZE(*header));
        if (png_image_finish_read(header, NULL, picture->pixels, 0, NULL))
            return true;
    }
    fprintf(stderr, "%s: %s\n", path, header->message);
    return false;
}

static png_byte block_mean(const struct picture *picture, size_t x, size_t y, size_t channel)
{
    size_t sum = 0;

    for (size_t row = y * BLOCK; row < (y + 1) * BLOCK; row++) {
        for (size_t column = x * BLOCK; column < (x + 1) * BLOCK; column++)
            sum += picture->pixels[(row * picture->header.width + column) * CHANNELS + channel];
    }
    return (png_byte)((sum + BLOCK * BLOCK / 2) / BLOCK / BLOCK);
}

/* Works in place: each mean lands before every pixel that is still to be read. */
static void shrink(struct picture *picture)
{
    png_uint_32 width = picture->header.width / BLOCK, height = picture->header.height / BLOCK;

    for (size_t i = 0; i < (size_t)width * height * CHANNELS; i++) {
        size_t pixel = i / CHANNELS;

        picture->pixels[i] = block_mean(picture, pixel % width, pixel / width, i % CHANNELS);
    }
    picture->header.width = width;
    picture->header.height = height;
}

static bool save(const char *path, struct picture *picture)
{
    if (png_image_write_to_file(&picture->header, path, 0, picture->pixels, 0, NULL))
        return true;
    fprintf(stderr, "%s: %s\n", path, picture->header.message);
    return false;
}

static bool matches(const struct picture *a, const struct picture *b)
{
    int worst = 0;

    if (a->header.width != b->header.width || a->header.height != b->header.height) {
        puts("the picture's size does not fit the thumbnail's");
        return false;
    }
    for (size_t i = 0; i < PNG_IMAGE_SIZE(a->header); i++) {
        int difference = abs(a->pixels[i] - b->pixels[i]);

        worst = difference > worst ? difference : worst;
    }
    printf("the greatest difference is %d, and %d is allowed\n", worst, TOLERANCE);
    return worst <= TOLERANCE;
}

int main(int argc, char **argv)
{
    struct picture picture = {0}, thumbnail = {0};
    bool renew = argc == 4 && !strcmp(argv[3], "--renew");
    bool ok;

    if (argc != 3 && !renew) {
        fputs("usage: match PICTURE.png THUMBNAIL.png [--renew]\n", stderr);
        return 2;
    }
    ok = load(argv[1], &picture);
    if (ok) {
        shrink(&picture);
        ok = renew ? save(argv[2], &picture)
                   : load(argv[2], &thumbnail) && matches(&picture, &thumbnail);
    }
    free(picture.pixels);
    free(thumbnail.pixels);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
