"""Keeps the translations in step with the English: python -m tools.translation."""
