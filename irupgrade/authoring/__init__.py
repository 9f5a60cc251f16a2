"""Tools for those who maintain a dialect: extracting its schema, comparing two, and drafting steps."""
