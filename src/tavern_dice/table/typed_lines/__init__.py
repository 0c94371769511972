"""Typed lines turned into actions, for where there are no forms: the terminal, the referee and Discord."""
