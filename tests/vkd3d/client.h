/* Plays a client of libvkd3d-shader that opens the adapter with dlopen(). */
#ifndef DXLIFT_TESTS_VKD3D_CLIENT_H
#define DXLIFT_TESTS_VKD3D_CLIENT_H

#include "abi.h"
#include "dxlift.h"
#include "suite.h"

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

struct library {
    void *handle;
    abi_compile_function *compile;
    abi_scan_function *scan;
};

struct client {
    struct library adapter;
    struct abi_request request;
    struct abi_option options[4];
    struct abi_code code;
    char *messages;
    char *listing; /* The disassembly of `code`. */
};

extern struct client client;

/* `flags` are added to RTLD_NOW. A function that the library lacks is NULL. */
struct library library_open(const char *path, int flags);

/* A test case with a fresh client for each test, in a process of its own. */
TCase *client_case(Suite *suite);

/* Loads the adapter, unless that has been done. The functions below do it when they need to. */
void open_adapter(int flags);
void close_adapter(void);

/* Starts a request to compile the assembly text to SPIR-V. */
void use_shader(const char *text);
void chain(struct abi_link *link, enum abi_link_type type);
void add_option(enum abi_option_name name, uint32_t value);

/* These release the results of the call before. */
int compile(void);
int scan(void);

/* Compiles, and requires a valid module. */
void expect_module(void);
/* Compiles, and requires that result, no code, and a message with the text. */
void expect_failure(enum abi_result result, const char *text);

bool module_has(const char *text);

#endif
