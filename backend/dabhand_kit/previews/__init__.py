"""What the page needs to show a file. The shapes are `dabhand.documents.previews.schemas`."""
