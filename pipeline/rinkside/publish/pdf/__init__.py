"""The print-and-play bundle. Python gathers each part as plain data, and a Typst template lays it out."""
