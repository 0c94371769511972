"""Finding a move inside role-played talk. The words are data: `english.toml` here, and `sayings.toml` in each kit."""
