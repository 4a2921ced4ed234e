// JavaScript drives the C API directly, but it cannot make function pointers. These are the few it needs.
#include "sugi/sugi.h"

#ifdef __wasm__
#define SUGI_IMPORT(name) __attribute__((import_module("host"), import_name(name)))
#else
#define SUGI_IMPORT(name)
#endif

#ifdef __wasm__
// The TypeScript reads these structs field by field, with no padding between the fields.
static_assert(sizeof(sugi_text_run) == 32 && sizeof(sugi_page) == 88 && sizeof(sugi_field) == 40);
static_assert(sizeof(sugi_node) == 104 && sizeof(sugi_edge) == 200 && sizeof(sugi_cluster) == 96);
#endif

extern "C" {

SUGI_IMPORT("measure") double sugi_host_measure(void* user, const sugi_text_run* run);
SUGI_IMPORT("cancel") int sugi_host_cancel(void* user);
SUGI_IMPORT("read") const void* sugi_host_read(void* user, const char* path, size_t* size);

sugi_cancel_fn sugi_cancel_pointer() { return sugi_host_cancel; }
sugi_measure_run_fn sugi_measure_pointer() { return sugi_host_measure; }
sugi_read_fn sugi_read_pointer() { return sugi_host_read; }
}
