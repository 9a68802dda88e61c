"""Reading a stranger’s skill, without running it, for what a person should know first."""
