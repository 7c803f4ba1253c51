"""Limits on a module's file and on the work of reading it. docs/limits.md states them."""

FILE_BYTES = 55_000_000
SECONDS = 60
MEMORY_BYTES = 1_500_000_000
# Each holds one of the server's six threads while it waits for its child process.
FILES_AT_ONCE = 2
# One for each core, up to this. Each takes about 150 MB.
SCANS_AT_ONCE = 32
# The longer side of a page that becomes a picture.
PAGE_PIXELS = 2_400
