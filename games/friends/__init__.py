"""Friends who come back: playing the same person again, and getting a lost seat back."""
