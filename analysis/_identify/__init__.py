"""Works out what a proved pattern is, and its figures."""
