"""What the host runs a club with, apart from its routes and its tables."""
