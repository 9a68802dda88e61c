"""Word 97 to 2003 files. Names in comments are those of the specification, [MS-DOC]."""
