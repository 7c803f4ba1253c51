#!/usr/bin/env python
from searchers.cli import main

if __name__ == "__main__":
    main()
