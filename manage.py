#!/usr/bin/env python
"""The `oware` command, under the name that Django developers expect."""

from oware_site.cli import main

if __name__ == "__main__":
    main()
