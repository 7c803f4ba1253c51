"""One module for each part of a campaign file: its records, and `write`, `check` and `load`."""
