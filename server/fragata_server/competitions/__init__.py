"""What joins games together: quick match, rematches and ratings."""
