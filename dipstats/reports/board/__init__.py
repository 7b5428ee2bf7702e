"""Pictures of the standard board: a position, or a phase with its orders."""
