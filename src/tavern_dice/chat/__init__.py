"""Play in chat: a referee for games rolled there, and a Discord bot."""
