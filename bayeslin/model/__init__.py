"""A fit to real data. This is the one place that centers, scales or chooses a basis."""
