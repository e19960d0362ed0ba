"""Scores a reader's results against labelled sets. Nothing here runs a reader."""
