"""A small driving simulator, and ALVINN, the network that learns to steer in it."""
