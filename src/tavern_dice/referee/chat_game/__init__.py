"""A refereed game that keeps its chat as a journal, so that any line can be put right."""
