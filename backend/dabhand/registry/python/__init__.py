"""Functions marked `@tool`. Their module is only ever imported in a sandbox."""
