"""Analyses of spreadsheets: code computes every number, and each opens onto its rows."""
