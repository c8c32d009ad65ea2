"""A cluster's database."""
