/* Counting a program's CPU instructions, which unlike its time are the same in every run. */
#ifndef DXLIFT_LIMITS_CALLGRIND_H
#define DXLIFT_LIMITS_CALLGRIND_H

#include <stdbool.h>
#include <stdint.h>

/* Ends the test as skipped where Callgrind cannot run. Otherwise makes a folder for its files from
 * a template for mkdtemp(), and enters it. */
bool enter_callgrind_folder(const char *valgrind, char *folder);
bool leave_callgrind_folder(const char *folder);

/* `arguments` is Valgrind's command line, which must have --callgrind-out-file=counts. */
bool run_to_success(char *const *arguments);

/* Reads and removes the dump of one call, counted from 0. Returns 0 if there is none. */
uint64_t take_count(unsigned call);

#endif
