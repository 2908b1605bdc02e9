"""One audit, shown as terminal text, JSON, a page or a ruling to post. Import the form that is needed."""
