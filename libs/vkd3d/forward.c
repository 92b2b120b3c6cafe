#define _GNU_SOURCE
#include "forward.h"

#include <dlfcn.h>
#include <stdatomic.h>

/* ISO C has no cast from what dlsym() returns to a function. */
union symbol {
    void *address;
    abi_compile_function *compile;
    abi_scan_function *scan;
};

static _Atomic(void *) addresses[ENTRY_COUNT];
static _Thread_local unsigned depth;

/* True if the adapter has been installed under the real library's name. */
static bool is_our_own(const void *address)
{
    Dl_info own, other;

    return dladdr(addresses, &own) && dladdr(address, &other) && own.dli_fbase == other.dli_fbase;
}

static void *look_up(const char *name)
{
    void *address = dlsym(RTLD_NEXT, name);

    /* RTLD_NEXT misses a library that was opened with RTLD_LOCAL, or not at all. */
    if (!address) {
        void *library = dlopen("libvkd3d-shader.so.1", RTLD_LAZY | RTLD_LOCAL);

        address = library ? dlsym(library, name) : NULL;
    }
    return address && !is_our_own(address) ? address : NULL;
}

/* Threads that race here find the same address. A lock could deadlock with the loader's. */
static union symbol find(enum entry_point entry)
{
    union symbol symbol = {atomic_load(&addresses[entry])};

    if (!symbol.address) {
        symbol.address =
                look_up(entry == ENTRY_COMPILE ? "vkd3d_shader_compile" : "vkd3d_shader_scan");
        atomic_store(&addresses[entry], symbol.address);
    }
    return symbol;
}

bool forward_is_possible(enum entry_point entry)
{
    return find(entry).address != NULL;
}

bool forward_is_running(void)
{
    return depth != 0;
}

int forward(enum entry_point entry, const struct abi_request *request, struct abi_code *code,
        char **messages)
{
    union symbol symbol = find(entry);
    int result;

    if (!symbol.address)
        return ABI_NOT_IMPLEMENTED;
    depth++;
    result = entry == ENTRY_COMPILE ? symbol.compile(request, code, messages)
                                    : symbol.scan(request, messages);
    depth--;
    return result;
}
