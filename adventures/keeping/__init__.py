"""An adventure as one record: made from a reading or from rows, checked, stored, and as a file."""
