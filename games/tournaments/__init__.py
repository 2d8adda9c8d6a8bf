"""Swiss tournaments and round robins: who has entered, who meets whom, and who leads."""
