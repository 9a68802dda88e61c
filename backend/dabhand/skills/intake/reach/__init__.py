"""The files outside its folder that a skill uses."""
