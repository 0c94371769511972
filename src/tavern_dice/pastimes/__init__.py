"""Contests as a table knows them: a name, a skill, words and a picture for one of the shapes."""
