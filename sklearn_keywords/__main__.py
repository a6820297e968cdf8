"""Run the command as `python -m sklearn_keywords`."""

from sklearn_keywords._cli import main

if __name__ == "__main__":
    main()
