"""What the bot does with one message: a situation goes in, and a decision comes out."""
