"""Showing results: the one-page report, and pictures of a region."""
