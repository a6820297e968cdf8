"""The estimators, one file each: their parameters, and how their parts are wired."""
