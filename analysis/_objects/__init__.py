"""Takes a board, or the parts of a proof, apart into objects, and gives their codes and names."""
