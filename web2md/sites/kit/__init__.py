"""What the sites' modules share."""
