"""What a saved model holds, and how older formats are brought forward."""
