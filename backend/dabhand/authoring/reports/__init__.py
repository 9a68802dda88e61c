"""A report from documents, made with no model: what is pointed at becomes a skill's files."""
