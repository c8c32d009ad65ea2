"""`fragata serve`."""
