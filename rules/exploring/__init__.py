"""Exploring an adventure: its tables, its pace, meetings, and what a room's text offers to roll."""
