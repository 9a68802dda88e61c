"""Finding the skills that a request is about, in a library of any size."""
