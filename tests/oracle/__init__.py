"""What every statement should answer, by brute force on tiny data. It shares no code with minesql."""
