"""The Discord bot. It shows a hosted table and passes moves to it, and holds no rule."""
