"""Conversations: the `Chat` facade and the transcripts that it keeps."""
