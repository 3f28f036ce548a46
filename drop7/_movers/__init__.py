"""What dealers and players are made of: their descriptions, and their nets."""
