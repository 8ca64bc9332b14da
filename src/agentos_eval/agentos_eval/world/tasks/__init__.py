"""What the benchmark's tasks are made of: subjects, parts, twists and wording."""
