"""Games written down: `Record`, its text, files and links."""
