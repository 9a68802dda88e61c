"""The index of skills. It needs numpy, so it is imported only when a request is first ranked."""
