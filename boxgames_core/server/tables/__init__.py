"""Tables that several devices share: their rows in the file, their dealers, their invitations."""
