"""Checking printed trees against the training data."""
