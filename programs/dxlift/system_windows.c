#define _WIN32_WINNT 0x0600
#define WIN32_LEAN_AND_MEAN
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "paths.h"

static wchar_t *widen(const char *text)
{
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = resize_array(NULL, (size_t)count, sizeof(*wide));

    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

static char *narrow(const wchar_t *wide)
{
    int count = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = resize_array(NULL, (size_t)count, 1);

    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, count, NULL, NULL);
    return text;
}

int wmain(int argc, wchar_t **argv);

int wmain(int argc, wchar_t **argv)
{
    char **arguments = resize_array(NULL, (size_t)argc + 1, sizeof(*arguments));

    for (int i = 0; i < argc; i++)
        arguments[i] = narrow(argv[i]);
    arguments[argc] = NULL;
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    return run_program(argc, arguments);
}

/* Takes the result of a Windows call, and turns its error into errno. */
static bool succeeded(BOOL result)
{
    if (result)
        return true;
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        errno = EACCES;
        break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    default:
        errno = EIO;
    }
    return false;
}

/* Returns NULL on failure. Folders open too, for no access. */
static HANDLE open_handle(const char *path, DWORD access, DWORD disposition)
{
    wchar_t *wide = widen(path);
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
            NULL, disposition, access ? 0 : FILE_FLAG_BACKUP_SEMANTICS, NULL);

    if (!succeeded(file != INVALID_HANDLE_VALUE))
        file = NULL;
    free(wide);
    return file;
}

static bool identify(HANDLE file, struct file_identity *identity)
{
    BY_HANDLE_FILE_INFORMATION facts;

    *identity = (struct file_identity){.kind = FILE_SPECIAL};
    if (GetFileType(file) != FILE_TYPE_DISK)
        return true;
    if (!succeeded(GetFileInformationByHandle(file, &facts)))
        return false;
    identity->kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
    identity->volume = facts.dwVolumeSerialNumber;
    identity->number = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow;
    return true;
}

bool system_identify(const char *path, struct file_identity *identity)
{
    HANDLE file = open_handle(path, 0, OPEN_EXISTING);
    bool ok = file && identify(file, identity);

    if (file)
        CloseHandle(file);
    return ok;
}

bool system_identify_input(struct file_identity *identity)
{
    return identify(GetStdHandle(STD_INPUT_HANDLE), identity);
}

bool system_is_link(const char *path)
{
    wchar_t *wide = widen(path);
    DWORD attributes = GetFileAttributesW(wide);

    free(wide);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

FILE *system_open_for_reading(const char *path)
{
    wchar_t *wide = widen(path);
    FILE *stream = _wfopen(wide, L"rb");

    free(wide);
    return stream;
}

bool system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user)
{
    char *pattern = join_path(path, "*");
    wchar_t *wide = widen(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    bool ok = succeeded(search != INVALID_HANDLE_VALUE);

    free(wide);
    free(pattern);
    if (!ok)
        return false;
    do {
        char *name = narrow(entry.cFileName);

        if (strcmp(name, ".") && strcmp(name, ".."))
            visit(user, name);
        free(name);
    } while (FindNextFileW(search, &entry));
    ok = succeeded(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return ok;
}

bool system_make_folder(const char *path)
{
    wchar_t *wide = widen(path);
    bool ok = succeeded(CreateDirectoryW(wide, NULL));

    free(wide);
    return ok;
}

static bool write_and_close(HANDLE file, const char *data, size_t size)
{
    bool ok = true;

    for (DWORD written; size && ok; data += written, size -= written)
        ok = succeeded(
                WriteFile(file, data, size < 1 << 30 ? (DWORD)size : 1 << 30, &written, NULL));
    return succeeded(CloseHandle(file)) && ok;
}

static bool replace_file(const char *path, const void *data, size_t size)
{
    static LONG serial;
    char *temporary = NULL;
    wchar_t *from, *to;
    HANDLE file;
    bool ok;

    do {
        free(temporary);
        temporary = temporary_path_beside(
                path, GetCurrentProcessId(), (unsigned)InterlockedIncrement(&serial));
        file = open_handle(temporary, GENERIC_WRITE, CREATE_NEW);
    } while (!file && errno == EEXIST);

    from = widen(temporary);
    to = widen(path);
    ok = file && write_and_close(file, data, size)
            && succeeded(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING));
    if (file && !ok)
        DeleteFileW(from);
    free(to);
    free(from);
    free(temporary);
    return ok;
}

/* The path of an open file with every link followed, or NULL. */
static char *final_path(HANDLE file)
{
    DWORD count = GetFinalPathNameByHandleW(file, NULL, 0, 0) + 1;
    wchar_t *wide = resize_array(NULL, count, sizeof(*wide));
    DWORD length = GetFinalPathNameByHandleW(file, wide, count, 0);
    char *path = length && length < count ? narrow(wide) : NULL;

    free(wide);
    return path;
}

bool system_write_file(const char *path, const void *data, size_t size)
{
    HANDLE older = open_handle(path, GENERIC_WRITE, OPEN_EXISTING);
    char *target;
    bool ok;

    if (!older)
        return errno == ENOENT && replace_file(path, data, size);
    if (GetFileType(older) != FILE_TYPE_DISK)
        return write_and_close(older, data, size);
    target = final_path(older);
    CloseHandle(older);
    ok = replace_file(target ? target : path, data, size);
    free(target);
    return ok;
}

bool system_is_separator(char c)
{
    return c == '/' || c == '\\';
}

int system_compare_paths(const char *a, const char *b)
{
    wchar_t *wide_a = widen(a), *wide_b = widen(b);
    int order = CompareStringOrdinal(wide_a, -1, wide_b, -1, TRUE) - CSTR_EQUAL;

    free(wide_a);
    free(wide_b);
    return order;
}

bool system_errors_go_to_terminal(void)
{
    DWORD mode;

    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

unsigned system_processor_count(void)
{
    SYSTEM_INFO system;

    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static DWORD WINAPI run_task(void *task)
{
    ((struct task *)task)->run(((struct task *)task)->user);
    return 0;
}

void system_run_in_parallel(struct task task, unsigned count)
{
    HANDLE threads[MAX_THREADS];
    unsigned started = 0;

    while (started + 1 < count && started + 1 < MAX_THREADS
            && (threads[started] = CreateThread(NULL, 0, run_task, &task, 0, NULL)))
        started++;
    task.run(task.user);
    while (started--) {
        WaitForSingleObject(threads[started], INFINITE);
        CloseHandle(threads[started]);
    }
}

static SRWLOCK lock = SRWLOCK_INIT;

void system_lock(void)
{
    AcquireSRWLockExclusive(&lock);
}

void system_unlock(void)
{
    ReleaseSRWLockExclusive(&lock);
}
