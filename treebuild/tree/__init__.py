"""What a tree is: the model, its files, the walk and the replay. No numpy, no search."""
