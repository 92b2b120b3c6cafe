/* Compares a picture with a thumbnail whose pixels are the means of its blocks. Devices differ in
 * filtering and in where they put triangles, which moves single pixels but hardly a block. */
#include <png.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    CHANNELS = 3,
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

static int block_mean(const struct picture *picture, size_t x, size_t y, size_t side, int channel)
{
    size_t sum = 0;

    for (size_t row = y * side; row < (y + 1) * side; row++) {
        for (size_t column = x * side; column < (x + 1) * side; column++)
            sum += picture->pixels[(row * picture->header.width + column) * CHANNELS + channel];
    }
    return (int)((sum + side * side / 2) / (side * side));
}

static bool matches(const struct picture *picture, const struct picture *thumbnail)
{
    size_t width = thumbnail->header.width, height = thumbnail->header.height;
    size_t side = picture->header.width / width;
    int worst = 0;

    if (!side || picture->header.width != width * side || picture->header.height != height * side) {
        puts("the picture's size is no multiple of the thumbnail's");
        return false;
    }
    for (size_t i = 0; i < width * height; i++) {
        for (int channel = 0; channel < CHANNELS; channel++) {
            int mean = block_mean(picture, i % width, i / width, side, channel);
            int difference = abs(mean - thumbnail->pixels[i * CHANNELS + channel]);

            worst = difference > worst ? difference : worst;
        }
    }
    printf("the greatest difference is %d, and %d is allowed\n", worst, TOLERANCE);
    return worst <= TOLERANCE;
}

int main(int argc, char **argv)
{
    struct picture picture = {0}, thumbnail = {0};
    bool ok;

    if (argc != 3) {
        fputs("usage: match PICTURE.png THUMBNAIL.png\n", stderr);
        return 2;
    }
    ok = load(argv[1], &picture) && load(argv[2], &thumbnail) && matches(&picture, &thumbnail);
    free(picture.pixels);
    free(thumbnail.pixels);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
