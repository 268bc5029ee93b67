"""What builders ask about reactions."""
