"""The tools that read the web and summarise it."""
