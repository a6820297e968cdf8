"""What all estimators share: the analyzer, parameter rules, docstrings and saving."""
