"""The fork server: the one long-lived process in a sandbox."""
