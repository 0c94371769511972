"""A campaign: its evenings in order, and what they left behind. Everything here is a pure function."""
