"""The skills, and skill_runner, which runs approved steps."""
