// JavaScript drives the C API directly, but it cannot make function pointers. These are the few it needs.
#include "sugi/sugi.h"

#ifdef __wasm__
#define SUGI_IMPORT(name) __attribute__((import_module("host"), import_name(name)))
#else
#define SUGI_IMPORT(name)
#endif

extern "C" {

SUGI_IMPORT("measure")
double sugi_host_measure(void* user, const char* text, const char* font, double size, int bold, int italic);
SUGI_IMPORT("read") const void* sugi_host_read(void* user, const char* path, size_t* size);
SUGI_IMPORT("take") int sugi_host_take(void* user, sugi_drawing* drawing);

sugi_measure_fn sugi_measure_pointer() { return sugi_host_measure; }
sugi_read_fn sugi_read_pointer() { return sugi_host_read; }
sugi_take_fn sugi_take_pointer() { return sugi_host_take; }
}
