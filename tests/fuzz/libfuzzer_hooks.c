/* Gives libFuzzer the mutations that know a shader's structure, beside its own. */
#include "mutate.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, uint8_t *second,
        size_t second_size, uint8_t *out, size_t capacity, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    struct bytes input = {data, size};
    struct dice dice = {seed};

    if (one_in(&dice, 8) || !mutate_shader(&input, capacity, &input, &dice))
        return LLVMFuzzerMutate(data, size, capacity);
    return input.size;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, uint8_t *second,
        size_t second_size, uint8_t *out, size_t capacity, unsigned seed)
{
    struct bytes input = {out, first_size < capacity ? first_size : capacity};
    struct bytes donor;
    struct dice dice = {seed};

    donor.data = second;
    donor.size = second_size;
    memcpy(out, first, input.size);
    if (!mutate_shader(&input, capacity, &donor, &dice))
        mutate_bytes(&input, capacity, &donor, &dice);
    return input.size;
}
