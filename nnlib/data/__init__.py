"""The shipped digits and weights, distortions, and readers of users' files."""
