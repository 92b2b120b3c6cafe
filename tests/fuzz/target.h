/* What each fuzz target defines, for libFuzzer or for mutation.c. It aborts on a finding. */
#ifndef DXLIFT_FUZZ_TARGET_H
#define DXLIFT_FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

/* A container's checksum. Targets mend or skip it, so its bytes are free to seed their options. */
enum {
    SEED_OFFSET = 4,
    SEED_SIZE = 16,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
