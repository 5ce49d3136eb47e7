"""The tested model behind every picture and spoken number. It draws nothing, and reads no user's file."""
