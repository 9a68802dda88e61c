"""SkillScript as a language: reading it, checking it, drawing it and writing it."""
