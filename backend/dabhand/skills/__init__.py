"""Reading, finding and running skills."""
