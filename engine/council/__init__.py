"""The council: several language models explore and verify the answers to one question."""
