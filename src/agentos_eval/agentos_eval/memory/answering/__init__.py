"""The steps of scoring answers: keyframes are captioned, questions answered, answers judged."""
