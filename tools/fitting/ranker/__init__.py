"""Fits the weights of `answers.ranking`."""
