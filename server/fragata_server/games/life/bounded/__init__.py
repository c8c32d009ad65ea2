"""Running a board that has edges, dead or wrapped. `plane` does the same without them."""
