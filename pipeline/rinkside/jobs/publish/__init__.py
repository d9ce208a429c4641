"""What is written for people: the PDF, the report, and a command's output as a file."""
