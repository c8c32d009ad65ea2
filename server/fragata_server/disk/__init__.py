"""Looking after the disk: its free space, and the daily backups."""
