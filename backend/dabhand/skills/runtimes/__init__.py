"""Skills as tools: one file for each way to run one."""
