"""What a search may do, what its work costs, and how several searches take turns."""
