"""The Django side of Oware: one small app for each feature, and what they all lean on."""
