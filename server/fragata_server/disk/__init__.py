"""Looking after the disk: its free space, the daily backups, and the key that they leave out."""
