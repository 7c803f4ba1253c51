"""Plumbing that knows no campaign."""
