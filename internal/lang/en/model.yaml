data-model: Data model
none: The captured pages show nothing that holds records, such as a list, a collection of pages, an answer of an API or a form.
why-json-with-id: The site's JSON holds such objects, each with an id.
why-json: The site's JSON holds such objects, but with no id.
entity: The system has an entity %s, with %s.
relation: "%s refers to %s through %s."
why-field-name: The field is named for that entity.
why-nested: One holds the other.
