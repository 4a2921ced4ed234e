# shellcheck shell=bash
# The Catch2 suites, with assertions, AddressSanitizer, LeakSanitizer and UBSan.
configure_sanitized
meson test -C build-sanitize --verbose
