/* Translates each file named. This is all that `linear` has Callgrind run. */
#include <stdlib.h>

#include "shapes.h"
#include "support/file.h"

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        struct dxlift_module module;
        enum dxlift_result result;
        struct bytes bytes;

        if (!read_file(argv[i], &bytes)) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
        result = dxlift_translate(bytes.data, bytes.size,
                &(struct dxlift_options){.switches = ANALYSIS_SWITCHES}, &module);
        dxlift_module_free(&module);
        free(bytes.data);
        if (result != DXLIFT_OK)
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
