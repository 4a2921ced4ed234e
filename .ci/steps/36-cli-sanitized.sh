# shellcheck shell=bash
# The program's own tests again, with assertions, AddressSanitizer, LeakSanitizer and UBSan.
# packages: poppler-utils ghostscript
configure_sanitized
build build-sanitize sugi
# A report must not pass for one of the program's own exit codes.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 SUGI=$PWD/build-sanitize/sugi PYTHONPATH=tests/support
# AddressSanitizer cannot start under a cap on address space, so this tells the tests to set none.
export SANITIZED=1

python3 -m unittest discover -s tests/cli
python3 -m unittest discover -s tests/reference
python3 -m unittest discover -s tests/compat/formats
python3 -m unittest discover -s tests/compat/includes -p test_command.py
python3 -m unittest discover -s tests/releases -k CommandLines -k Drawings -k Site
