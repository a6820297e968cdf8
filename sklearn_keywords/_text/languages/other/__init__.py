"""Any other language that puts spaces between its words."""
