"""Steps, records and rules files, to and from text."""
