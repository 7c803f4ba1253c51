"""Undo and redo, which reach the ledger and the running fight as well as the history."""
