"""`fragata admin`."""
