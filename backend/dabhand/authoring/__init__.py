"""Making skills: the editor, the wizard, their tests, and what is learned in a chat."""
