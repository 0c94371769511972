"""What is stored of a table: its state, its journal, and how a change applies."""
