"""Candidate pairs of sites, their labels and their features."""
