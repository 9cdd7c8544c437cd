"""What a game is: feedback, modes, word lists and how they are read."""
