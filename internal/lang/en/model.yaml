data-model: Data model
none: The captured pages show no JSON, form, data table or JSON-LD that describes stored data.
why-table: A table has these columns; what is stored may differ.
why-json-with-id: The site's JSON holds such objects, each with an id.
why-json: The site's JSON holds such objects, but with no id.
why-json-ld: The site describes it in JSON-LD; the field names are schema.org's.
why-form: A form collects these fields; whether they are stored does not show.
entity: The system has an entity %s, with %s.
relation: "%s refers to %s through %s."
why-field-name: The field is named for that entity.
why-nested: One is nested in the other.
why-rows: Repeated rows link to such pages under one URL pattern; the field names are ours, or the columns'.
