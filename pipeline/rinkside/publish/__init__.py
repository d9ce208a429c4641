"""Things to hold and to look at: the PDF bundle and the HTML report."""
