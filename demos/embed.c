/* The smallest embedding: translates one compiled shader, and needs nothing but libdxlift. */
#include <dxlift.h>
#include <stdio.h>

static int fail(const char *path)
{
    perror(path);
    return 2;
}

int main(int argc, char **argv)
{
    static char dxbc[1 << 24]; /* A host has its shaders in memory already. */
    struct dxlift_module module;
    enum dxlift_result result;
    size_t size;
    FILE *file;

    if (argc != 3) {
        fputs("usage: embed SHADER.dxbc OUTPUT.spv\n", stderr);
        return 2;
    }
    file = fopen(argv[1], "rb");
    if (!file)
        return fail(argv[1]);
    size = fread(dxbc, 1, sizeof(dxbc), file);
    if (fclose(file))
        return fail(argv[1]);

    result = dxlift_translate(dxbc, size, NULL, &module);
    if (result != DXLIFT_OK) {
        fprintf(stderr, "%s: %s: %s\n", argv[1], dxlift_result_name(result), module.message);
        dxlift_module_free(&module);
        return 1;
    }

    /* These two are what vkCreateShaderModule() takes. */
    file = fopen(argv[2], "wb");
    size = file ? fwrite(module.code, module.size, 1, file) : 0;
    dxlift_module_free(&module);
    return !file || fclose(file) || !size ? fail(argv[2]) : 0;
}
