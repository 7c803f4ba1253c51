"""The one fight engine: state + command + dice → new state + events. Start at `engine.py`."""
