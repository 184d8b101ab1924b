"""Three-state secondary structure from profiles."""
