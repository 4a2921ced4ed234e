# Reads the output of Catch2, unittest and node:test. Prints how many tests passed, failed and were skipped,
# and how many suites ran no test.

# Catch2
/^All tests passed \(/ { passed += $(NF - 2) }
/^test cases:/ {
  for (i = 3; i < NF; ++i) {
    if ($(i + 1) == "passed") passed += $i
    if ($(i + 1) == "failed") failed += $i
  }
}
/^No tests ran/ { ++empty }

# unittest
/^Ran [0-9]+ tests? in/ { passed += $2; empty += $2 == 0 }
/^(FAIL|ERROR): [^ ]+ \(/ { if (!seen[$2 $3]++) { ++failed; --passed } }
/^(OK|FAILED) \(/ && match($0, /skipped=[0-9]+/) {
  count = substr($0, RSTART + 8, RLENGTH - 8)
  skipped += count
  passed -= count
}

# node:test, which reports a file without tests as one test that passed
/^(#|ℹ) pass [0-9]+$/ { passed += $3 }
/^(#|ℹ) (fail|cancelled) [0-9]+$/ { failed += $3 }
/^(#|ℹ) (skipped|todo) [0-9]+$/ { skipped += $3 }
/^(#|ℹ) tests 0$/ { ++empty }
/^(ok [0-9]+ -|✔) [^ ]+\.test\.js( \(|$)/ { ++empty; --passed }

END { print (passed > 0 ? passed : 0), failed + 0, skipped + 0, empty + 0 }
