/* Exit statuses and error messages. */
#ifndef DXLIFT_PROGRAM_REPORT_H
#define DXLIFT_PROGRAM_REPORT_H

#include "dxlift.h"

#if defined(__GNUC__)
#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define PRINTF_LIKE(format_index, first)
#endif

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

/* Where several things go wrong, the highest one counts. */
enum status {
    STATUS_OK = 0,
    STATUS_REFUSED = 1, /* The library refused an input. */
    STATUS_TROUBLE = 2, /* Usage, I/O or memory. */
};

enum status status_of(enum dxlift_result result);

/* Prints one line to standard error. Control characters, as from a file's name, are escaped. */
void print_error_line(const char *line);

/* Prints "dxlift: SUBJECT: PROBLEM", and returns `status`. */
enum status complain(enum status status, const char *subject, const char *problem);

/* Prints "dxlift: SUBJECT: warning: TEXT [NAME]" for each bit of enum dxlift_warning. */
void print_warnings(const char *subject, uint64_t warnings);

#endif
