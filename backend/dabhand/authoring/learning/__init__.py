"""What the agent learns in a chat. Each lesson waits until a person keeps it."""
