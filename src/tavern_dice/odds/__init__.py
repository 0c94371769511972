"""Solvers for both games, and the coach that puts their answers into words."""
