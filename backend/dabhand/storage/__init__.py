"""The database, its migrations, and files by content hash."""
