"""The custodian's bulletin: what it says, and its layouts as text, Markdown and HTML."""
