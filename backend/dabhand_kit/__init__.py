"""What runs inside a sandbox. Scripts may use its modules `figures`, `script` and `values`."""
