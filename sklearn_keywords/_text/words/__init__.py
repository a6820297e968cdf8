"""Give each token its normal form and its class, in its document's language."""
