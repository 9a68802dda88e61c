"""Opening what people bring, and finding the skills in it."""
