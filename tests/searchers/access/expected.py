"""The words in which each of `tests/subjects` says who may use its URLs, and by which methods."""

from tests import subjects

STRANGER, OUTSIDER, REMOVED = "stranger", "player of another campaign", "removed player"
FELLOW, OWNER, EDITOR, GM = "fellow player", "owner of the sheet", "roster editor", "GM"

ANYONE = {STRANGER, OUTSIDER, REMOVED, FELLOW, OWNER, EDITOR, GM}
SIGNED_IN = ANYONE - {STRANGER}
TABLE = {FELLOW, OWNER, GM}
SHEET = {OWNER, GM}
# The server's owner is none of the seven.
NOBODY = set()

PAGE, ACTION = {"GET", "HEAD"}, {"POST"}
FORM = PAGE | ACTION
# Django's own views decide for themselves what they do with a method.
DJANGOS = None


def standard_admin(app, model):
    pages = ("changelist", "add", "history", "delete", "change")
    names = " ".join(f"admin:{app}_{model}_{page}" for page in pages)
    return f"{names} admin/{app}/{model}/<path:object_id>/"


def stated():
    """Who and which methods, by each URL's name."""
    rules = [rule for own in subjects.defining("RULES").values() for rule in own]
    return {name: (who, methods) for who, methods, names in rules for name in names.split()}
