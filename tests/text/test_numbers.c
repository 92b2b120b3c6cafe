/* Literals: IEEE 754 edge values, and the C library as a second opinion on the rest. */
#include <fenv.h>
#include <locale.h>
#include <math.h>

#include "checks.h"

enum {
    RANDOM_VALUES = 3000,
    FIRST_LITERAL_TOKEN = 6, /* After the header, the opcode, a destination and its own token. */
};

static uint64_t literal_bits(char kind, const char *number)
{
    char text[2048];
    struct bytes container;
    struct part program;
    uint64_t bits;

    (void)snprintf(text, sizeof(text), "mov r0.x, %c(%s)", kind, number);
    container = assemble_statements(text);
    program = find_program(container.data);
    bits = word_at(program.data, FIRST_LITERAL_TOKEN);
    if (kind == 'd')
        bits |= (uint64_t)word_at(program.data, FIRST_LITERAL_TOKEN + 1) << 32;
    free(container.data);
    return bits;
}

static const struct {
    char kind;
    const char *text;
    uint64_t bits;
} readings[] = {
        {'l', "1", 1},
        {'l', "+010", 10},
        {'l', "-1", 0xffffffff},
        {'l', "4294967295", 0xffffffff},
        {'l', "-2147483648", 0x80000000},
        {'l', "0X7FC0000e", 0x7fc0000e},
        {'l', "1.", 0x3f800000},
        {'l', ".5", 0x3f000000},
        {'l', "2f", 0x40000000},
        {'l', "25E-2", 0x3e800000},
        {'l', "-0.0", 0x80000000},
        {'l', "1,500000", 0x3fc00000},
        {'l', "-1,500000, 0,000000, 0, 2,000000", 0xbfc00000},
        {'l', "1,500000,0,0", 1},
        {'l', "inf", 0x7f800000},
        {'l', "-Infinity", 0xff800000},
        {'l', "NaN", 0x7fc00000},
        {'l', "-1.#INF00", 0xff800000},
        {'l', "-1.#IND00", 0xffc00000},
        {'l', "1.#QNAN0", 0x7fc00000},
        {'l', "3.4028235e38", 0x7f7fffff},
        {'l', "1.17549435e-38", 0x00800000},
        {'l', "1.4e-45", 1},
        {'l', "7.1e-46", 1},
        {'l', "7.0e-46", 0},
        {'l', "1e-99999999999999999999", 0},
        /* Ties go to the even neighbour, and the last digit can break one. */
        {'l', "16777217.0", 0x4b800000},
        {'l', "16777219.0", 0x4b800002},
        {'l', "16777217.00000000000000000000000001", 0x4b800001},
        {'d', "1", 0x3ff0000000000000},
        {'d', "0.1l", 0x3fb999999999999a},
        {'d', "1,500000l, 2,000000l", 0x3ff8000000000000},
        {'d', "-inf", 0xfff0000000000000},
        {'d', "nan", 0x7ff8000000000000},
        {'d', "4.9e-324", 1},
        {'d', "1.7976931348623157e308", 0x7fefffffffffffff},
        {'d', "9007199254740993", 0x4340000000000000},
};

START_TEST(reads_number)
{
    ck_assert_uint_eq(literal_bits(readings[_i].kind, readings[_i].text), readings[_i].bits);
}
END_TEST

START_TEST(a_digit_far_out_breaks_a_tie)
{
    char text[1600];

    (void)snprintf(text, sizeof(text), "9007199254740993.%01500d", 1);
    ck_assert_uint_eq(literal_bits('d', text), 0x4340000000000001);
    (void)snprintf(text, sizeof(text), "1%01500de-1823", 1);
    ck_assert_uint_eq(literal_bits('d', text), 2);
}
END_TEST

static const char *const printings[] = {
        "frc r0.xyzw, l(0.000000, -0.000000, 0.100000, 0.33333334)",
        "frc r0.xyzw, l(0x00000001, 0x7f800000, 0x7fc00001, 0xffffffff)",
        "frc r0.xyzw, l(1.1754944e-38, 0.0000001, 16777216.000000, 0.99999994)",
        "frc r0.x, l(340282346638528859811704183484516925440.000000)",
        "not r0.xyzw, l(10000, 0x00002711, -10000, 0x3f800000)",
        "mov r0.xyzw, l(0,1.000000,-1,0x7fc00000)",
        "dmov r0.xyzw, d(0.100000l, 5.000000e-324l)",
};

START_TEST(prints_number)
{
    assert_prints(assemble_statements(printings[_i]), printings[_i]);
}
END_TEST

static uint64_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return *state ^ *state >> 29;
}

START_TEST(reads_as_the_c_library_does)
{
    uint64_t state = 1;

    for (int i = 0; i < RANDOM_VALUES; i++) {
        unsigned long long digits = next_random(&state) >> next_random(&state) % 64;
        char text[64];
        uint32_t single_bits;
        uint64_t double_bits;
        float single;
        double wide;

        (void)snprintf(text, sizeof(text), "0.%llue%d", digits, i % 86 - 47);
        single = strtof(text, NULL);
        memcpy(&single_bits, &single, sizeof(single));
        ck_assert_msg(literal_bits('l', text) == single_bits, "%s", text);

        (void)snprintf(text, sizeof(text), "0.%llue%d", digits, i % 634 - 325);
        wide = strtod(text, NULL);
        memcpy(&double_bits, &wide, sizeof(wide));
        ck_assert_msg(literal_bits('d', text) == double_bits, "%s", text);
    }
}
END_TEST

/* A wrong digit would show as a dword statement, which keeps the bits all the same. */
START_TEST(printed_digits_read_back)
{
    uint64_t state = 2;

    for (unsigned i = 0; i < RANDOM_VALUES; i++) {
        unsigned long long wide = next_random(&state);
        unsigned power_of_two = i << 23;
        struct dxlift_text_result printed;
        struct bytes container;
        char text[256];

        (void)snprintf(text, sizeof(text), "frc r0, l(%u, %u, %u, %u)\ndmov r0, d(0x%llx, 0x%llx)",
                (unsigned)(wide >> 32), power_of_two - 1, power_of_two, power_of_two + 1, wide,
                (unsigned long long)i << 52);
        container = assemble_statements(text);
        printed = disassemble_exactly(container);
        ck_assert_msg(!strstr(printed.data, "dword"), "%s", text);
        dxlift_text_free(&printed);
        free(container.data);
    }
}
END_TEST

START_TEST(locale_and_rounding_mode_have_no_effect)
{
    ck_assert_msg(setlocale(LC_NUMERIC, "comma"), "LOCPATH does not lead to the built locale");
    ck_assert_str_eq(localeconv()->decimal_point, ",");
    ck_assert_int_eq(fesetround(FE_DOWNWARD), 0);
    ck_assert_uint_eq(literal_bits('l', "0.1"), 0x3dcccccd);
    assert_prints(assemble_statements(printings[0]), printings[0]);
    ck_assert_int_eq(fesetround(FE_TONEAREST), 0);
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "C"));
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("numbers");
    TCase *tests = tcase_create("numbers");

    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, reads_number, 0, COUNT(readings));
    tcase_add_test(tests, a_digit_far_out_breaks_a_tie);
    tcase_add_loop_test(tests, prints_number, 0, COUNT(printings));
    tcase_add_test(tests, reads_as_the_c_library_does);
    tcase_add_test(tests, printed_digits_read_back);
    if (getenv("LOCPATH"))
        tcase_add_test(tests, locale_and_rounding_mode_have_no_effect);
    else
        puts("skipped the test of a decimal-comma locale: building one needs localedef");
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
