"""What any program needs: whole-file writes, numbers, text, signals and workers. None is about Life."""
