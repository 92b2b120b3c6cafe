#define _POSIX_C_SOURCE 200809L
#include "adapter/system.h"

#include <errno.h>

#ifdef _WIN32

#include <direct.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static BOOL CALLBACK call_function(INIT_ONCE *once, void *parameter, void **context)
{
    void (**function)(void) = parameter;

    (void)once;
    (void)context;
    (*function)();
    return TRUE;
}

void run_once(void (*function)(void))
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;

    InitOnceExecuteOnce(&once, call_function, &function, NULL);
}

/* Windows has no fork(). */
void run_after_fork(void (*function)(void))
{
    (void)function;
}

bool make_folder(const char *path)
{
    return !_mkdir(path) || errno == EEXIST;
}

#else

#include <pthread.h>
#include <sys/stat.h>

void run_once(void (*function)(void))
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    (void)pthread_once(&once, function);
}

void run_after_fork(void (*function)(void))
{
    (void)pthread_atfork(NULL, NULL, function);
}

bool make_folder(const char *path)
{
    return !mkdir(path, 0777) || errno == EEXIST;
}

#endif
