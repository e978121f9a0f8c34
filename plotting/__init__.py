"""Plots of the benchmark's CSV files. Run it as scripts/plot."""
