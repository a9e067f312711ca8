"""The course's drawings, on matplotlib. No widgets and no training here."""
