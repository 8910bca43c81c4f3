#!/usr/bin/env python
from balcao.cli import main

if __name__ == "__main__":
    main()
