"""`rinkside play`: a screen, a prompt, and what each line does."""
