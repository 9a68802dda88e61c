"""What the page needs to show a file beside the chat."""
