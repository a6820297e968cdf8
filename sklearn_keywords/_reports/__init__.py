"""What people read off a fitted model: tables, marked text and measures of topics."""
