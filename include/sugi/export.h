/** @file
 * Marks what the shared library exports. On Windows, define SUGI_SHARED when linking to the DLL. */
#pragma once

#if defined(_WIN32) && defined(SUGI_BUILDING_SHARED)
#define SUGI_API __declspec(dllexport)
#elif defined(_WIN32) && defined(SUGI_SHARED)
#define SUGI_API __declspec(dllimport)
#elif defined(_WIN32) || defined(__EMSCRIPTEN__)
#define SUGI_API
#else
#define SUGI_API __attribute__((visibility("default")))
#endif
