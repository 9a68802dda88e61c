"""SkillScript: its grammar, compiler and runtime."""
