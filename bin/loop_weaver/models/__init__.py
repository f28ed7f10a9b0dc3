"""Learners, training, scoring and the model file."""
