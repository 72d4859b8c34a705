#pragma once

// All that the shim takes from the C library. It links to none, so it asks for no version of one, and gets
// these from whichever the app has. They are declared here as a 64-bit system has no 32-bit headers.
namespace barehand::shim {

inline constexpr int kLongestPath = 4096;  // PATH_MAX
inline constexpr int kBindNow = 2;         // RTLD_NOW
inline constexpr int kStandardError = 2;

struct DlInfo {
    const char* file_name;
    void* file_base;
    const char* symbol_name;
    void* symbol_address;
};

extern "C" {
// Before glibc 2.34 these are in a library of their own.
[[gnu::weak]] void* dlopen(const char* file, int mode);
[[gnu::weak]] void* dlsym(void* library, const char* name);
[[gnu::weak]] int dladdr(const void* address, DlInfo* info);
[[gnu::weak]] char* dlerror();
[[gnu::weak]] int dlclose(void* library);

char* realpath(const char* path, char* resolved);
char* getenv(const char* name);
int dprintf(int descriptor, const char* format, ...);
int strcmp(const char* first, const char* second);
char* strchr(const char* text, int letter);
char* strrchr(const char* text, int letter);
void* memcpy(void* to, const void* from, decltype(sizeof 0) size);
}

}  // namespace barehand::shim
