"""Running untrusted code: the protocol, the pool, and one file for each back end."""
