"""The student: a small model that was trained in the sandbox to choose one tool a step."""
