# How much of a list is recorded, by the kind of list.
forms: "%d of %d forms"
fields: "%d of %d fields"
options: "%d of %d options"
tables: "%d of %d tables"
columns: "%d of %d columns"
links: "%d of %d links"
headings: "%d of %d headings"
