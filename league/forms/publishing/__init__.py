"""What a club shows to the world, and what comes back."""
