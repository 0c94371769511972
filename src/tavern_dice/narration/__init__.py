"""Facts put into words, once, for every front end."""
