"""What the window and the pictures share: a board with its recent past, colours, the curve and the font."""
