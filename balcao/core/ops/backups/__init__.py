"""An installation's rows, files and secret key in one archive, for either kind of database."""
