"""Each provider's side of its protocol: what it takes, what it refuses and how it answers."""
