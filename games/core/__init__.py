"""What every app builds on: refusals, rate limits, threads, jobs, sockets, text and short codes."""
