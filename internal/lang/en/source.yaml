# Why each source shows an entity, by the name of the source.
schema: The API declares such a table, with these columns.
rows: Repeated rows link to such pages under one URL pattern; the field names are ours, or the columns'.
list: A page repeats such items under a heading, a class or an address that names them; the field names are ours.
pages: Several pages of this kind lie side by side; each may hold more than these fields.
table: A table has these columns; what is stored may differ.
form: A form collects these fields; whether they are stored or only mailed does not show.
json-ld: A page describes one in JSON-LD; the field names are schema.org's.
platform: The site runs on a shop's platform and links to its shop. None was captured; any has these fields.
