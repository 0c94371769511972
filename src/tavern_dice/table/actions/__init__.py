"""What people do at a table, and what it does by itself. Each module is one kind of action."""
