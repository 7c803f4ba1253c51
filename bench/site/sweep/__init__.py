"""Every page and action, as `tests/subjects/` lists them, timed on a real server."""
