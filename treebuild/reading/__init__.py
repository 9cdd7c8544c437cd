"""From the options and files that users give to a game. The core finds the words in a file."""
