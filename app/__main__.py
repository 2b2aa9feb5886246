"""`python -m calcula` is the command line."""

from calcula.cli import main

if __name__ == "__main__":
    main()
