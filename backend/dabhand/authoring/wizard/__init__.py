"""The wizard: from answers in plain words to an ordinary skill folder, and back."""
