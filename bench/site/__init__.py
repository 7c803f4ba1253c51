"""What the benchmark adds to the real site: the baseline, and a command that seeds data."""
