"""Reading values from many documents, each with its evidence."""
