"""One output against the rules, and the misreadings that would explain it."""
