/* Both tools on the corpus: the round trip, and FXC's listings as the independent check. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "corpus.h"
#include "dxlift_text.h"
#include "parts.h"

enum {
    LINE_SIZE = 4096
};

static const char *const signature_tags[] = {INPUT_TAGS, OUTPUT_TAGS, PATCH_TAGS};

/* FXC prints six decimals; reading them back rounds once more. */
static bool differs_in_dropped_digits(double exact, double listed)
{
    return fabs(exact - listed) <= 0.5e-6 + fabs(exact) * 0x1p-23;
}

static float float_of(uint32_t bits)
{
    float value;

    memcpy(&value, &bits, sizeof(value));
    return value;
}

static bool failed(const struct corpus_file *file, const char *what, const char *detail)
{
    printf("%s: %s%s\n", file->name, what, detail);
    return false;
}

static bool assemble_for(const struct corpus_file *file, const void *text, size_t size,
        struct dxlift_text_result *result)
{
    if (dxlift_assemble(text, size, NULL, result) != DXLIFT_OK) {
        printf("%s:%u:%u: %s\n", file->name, result->line, result->column, result->message);
        return false;
    }
    return same_signatures(file->bytes.data, result->data)
            || failed(file, "the signatures differ", "");
}

static bool check_round_trip(const struct corpus_file *file, const struct dxlift_text_result *text)
{
    struct dxlift_text_result copy;
    bool passed = assemble_for(file, text->data, text->size, &copy)
            && (same_program(file->bytes.data, copy.data) || failed(file, "the tokens differ", ""));

    dxlift_text_free(&copy);
    if (strstr(text->data, "dword ") || strstr(text->data, "customdata "))
        return failed(file, "a statement is printed as numbers", "");
    return passed;
}

/* Whether a token is what FXC's six decimals make of the float in the binary. */
static bool is_rounded_float(uint32_t exact, uint32_t listed)
{
    /* Small integers would pass as denormals. */
    return isnormal(float_of(exact)) && exact >> 31 == listed >> 31
            && differs_in_dropped_digits(float_of(exact), float_of(listed))
            && (isnormal(float_of(listed)) || !(listed << 1));
}

static bool check_listed_tokens(const struct corpus_file *file, const void *assembled)
{
    struct part exact = find_program(file->bytes.data), listed = find_program(assembled);

    for (size_t i = 0; i < exact.size / 4; i++) {
        uint32_t a = word_at(exact.data, i), b = word_at(listed.data, i);

        if (a != b && !is_rounded_float(a, b)) {
            printf("%s: token %zu is %#x, but the listing gives %#x\n", file->name, i, a, b);
            return false;
        }
    }
    return !memcmp(exact.data - 8, listed.data - 8, 4)
            || failed(file, "the code's tag differs", "");
}

static bool check_listing_assembles(const struct corpus_file *file, const struct bytes *listing)
{
    struct dxlift_text_result copy;
    bool passed = assemble_for(file, listing->data, listing->size, &copy)
            && check_listed_tokens(file, copy.data);

    for (size_t i = 0; passed && i < 3; i++)
        passed = same_bytes(find_part(file->bytes.data, signature_tags[i]),
                         find_part(copy.data, signature_tags[i]))
                || failed(file, "a signature is stored differently: ", signature_tags[i]);
    dxlift_text_free(&copy);
    return passed;
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static const char *find_version(const char *text)
{
    while (*text && !(strncmp(text + 1, "s_", 2) == 0 && text[3] >= '4'))
        text = next_line(text);
    return text;
}

/* Copies the next line of code without its blanks and comment, in lower case. */
static bool take_code_line(const char **text, char *line)
{
    for (size_t length = 0; **text; *text = next_line(*text)) {
        for (const char *c = *text; *c && !strchr("\n#", *c) && strncmp(c, "//", 2) != 0; c++) {
            if (!isspace((unsigned char)*c) && length + 1 < LINE_SIZE)
                line[length++] = (char)tolower((unsigned char)*c);
        }
        line[length] = 0;
        if (length) {
            *text = next_line(*text);
            return true;
        }
    }
    return false;
}

/* What some versions of FXC leave out. */
static void skip_omitted_word(const char **ours, const char *theirs)
{
    static const char *const words[] = {"constant", "_nz", "_aoffimmi"};

    for (size_t i = 0; i < sizeof(words) / sizeof(*words); i++) {
        size_t length = strlen(words[i]);

        if (!strncmp(*ours, words[i], length) && strncmp(theirs, words[i], length) != 0)
            *ours += length;
    }
}

static bool at_fraction(const char *text)
{
    size_t digits = strspn(text, "0123456789");

    return digits && text[digits] == '.' && isdigit((unsigned char)text[digits + 1]);
}

static bool same_line(const char *ours, const char *theirs)
{
    /* FXC prints the coordinates of this one instruction as integers. */
    bool prints_bits = !strncmp(theirs, "gather4_po", strlen("gather4_po"));

    while (*ours || *theirs) {
        skip_omitted_word(&ours, theirs);
        if (at_fraction(ours) && (at_fraction(theirs) || prints_bits)) {
            char *our_end, *their_end;
            double exact = strtod(ours, &our_end);
            double listed = at_fraction(theirs)
                    ? strtod(theirs, &their_end)
                    : float_of((uint32_t)strtoul(theirs, &their_end, 0));

            if (!differs_in_dropped_digits(exact, listed))
                return false;
            ours = our_end;
            theirs = their_end;
        } else if (*ours++ != *theirs++) {
            return false;
        }
    }
    return true;
}

static bool check_printed_code(const struct corpus_file *file, const char *ours, const char *theirs)
{
    static char our_line[LINE_SIZE], their_line[LINE_SIZE];

    ours = find_version(ours);
    theirs = find_version(theirs);
    while (take_code_line(&theirs, their_line)) {
        if (!take_code_line(&ours, our_line) || !same_line(our_line, their_line)) {
            printf("%s: printed %s for %s\n", file->name, our_line, their_line);
            return false;
        }
    }
    return !take_code_line(&ours, our_line) || failed(file, "printed too much: ", our_line);
}

/* Older versions of FXC have a narrower format column, so blanks do not count. */
static bool listing_has_comment(const char *listing, const char *comment)
{
    for (; *listing; listing = next_line(listing)) {
        const char *a = listing, *b = comment;

        for (;; a++, b++) {
            a += strspn(a, " \r");
            b += strspn(b, " ");
            if (*a != *b || *a == '\n')
                break;
        }
        if (*a == *b)
            return true;
    }
    return false;
}

static bool check_printed_tables(
        const struct corpus_file *file, const char *ours, const char *theirs)
{
    for (; *ours == '/'; ours = next_line(ours)) {
        if (strncmp(ours, "// --", 5) != 0 && strncmp(ours, "// Note", 7) != 0
                && !listing_has_comment(theirs, ours)) {
            printf("%s: FXC has no line %.*s\n", file->name, (int)strcspn(ours, "\n"), ours);
            return false;
        }
    }
    return true;
}

/* The components of an element's register that a signature has, for its system value if any. */
static uint32_t components_in(struct part signature, struct stored_element element)
{
    uint32_t mask = 0;

    for (size_t i = 0; i < element_count(signature); i++) {
        struct stored_element other = element_at(signature, i);

        if (other.reg == element.reg && other.stream == element.stream
                && (!element.system_value
                        || (other.system_value == element.system_value
                                && other.type == element.type)))
            mask |= other.mask;
    }
    return mask;
}

/* Without its tables, the text must give a part of each real signature. */
static bool check_derived_signatures(const struct corpus_file *file, const char *text)
{
    struct dxlift_text_result copy;
    bool passed;

    text = find_version(text);
    passed = dxlift_assemble(text, strlen(text), NULL, &copy) == DXLIFT_OK
            || failed(file, "without tables: ", copy.message);
    for (size_t kind = 0; passed && kind < 3; kind++) {
        struct part derived = find_part(copy.data, signature_tags[kind]);
        struct part real = find_part(file->bytes.data, signature_tags[kind]);

        for (size_t i = 0; i < element_count(derived); i++) {
            struct stored_element element = element_at(derived, i);

            if (element.mask & ~components_in(real, element))
                passed = failed(file, "FXC has no element like the derived ", element.semantic);
        }
    }
    dxlift_text_free(&copy);
    return passed;
}

static const struct bytes *find_listing(const struct corpus *listings, const char *name)
{
    size_t stem = strlen(name) - strlen("dxbc");

    for (size_t i = 0; i < listings->count; i++) {
        if (!strncmp(listings->files[i].name, name, stem)
                && !strcmp(listings->files[i].name + stem, "asm"))
            return &listings->files[i].bytes;
    }
    return NULL;
}

static bool check_shader(const struct corpus_file *file, const struct bytes *listing)
{
    struct dxlift_text_result text;
    bool passed;

    if (dxlift_disassemble(file->bytes.data, file->bytes.size, NULL, &text) != DXLIFT_OK)
        return failed(file, "", text.message);
    passed = check_round_trip(file, &text);
    if (listing) {
        passed &= check_derived_signatures(file, text.data);
        passed &= check_listing_assembles(file, listing);
        passed &= check_printed_code(file, text.data, (const char *)listing->data);
        passed &= check_printed_tables(file, text.data, (const char *)listing->data);
    }
    dxlift_text_free(&text);
    return passed;
}

int main(void)
{
    struct corpus shaders = corpus_load(".dxbc");
    struct corpus listings = corpus_is_own() ? corpus_load(".asm") : corpus_find(".asm");
    size_t passes = 0, failures = 0, compared = 0;

    for (size_t i = 0; i < shaders.count; i++) {
        const struct bytes *listing = find_listing(&listings, shaders.files[i].name);

        if (corpus_is_root_signature(&shaders.files[i]))
            continue;
        compared += listing != NULL;
        ++*(check_shader(&shaders.files[i], listing) ? &passes : &failures);
    }
    printf("%zu of %zu listings were compared with their shaders\n", compared, listings.count);
    failures += listings.count - compared;
    printf("%zu passed, %zu failed\n", passes, failures);
    corpus_free(&shaders);
    corpus_free(&listings);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
