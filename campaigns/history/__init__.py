"""A campaign's one history. The guard records what each write changed, as a step."""
