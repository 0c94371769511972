"""Benchmarks and long checks. `python3 run.py bench` runs them."""
