endpoint: The API has %s.
why-named-in-part: A script names it, but not its method or not the start of its address. It was not called.
named-in-scripts: Endpoints that scripts name
unread: "These scripts are too large or do not parse, so what they name is missing: %s."
named-heading: Named in scripts, not called
named-columns: Endpoint|Protocol|Sends|Basis
routes: The router's paths
route-columns: Path|Screens captured|Basis
title: API of %s
about: >-
  Inferred from what the site's pages called and what its scripts name. Nothing was probed. x-usage says how each operation is known,
  and x-facts cites records of blueprint.json. Schemas fit the answers that were seen; an enum may have more values. Examples are made up.
method-unknown: A script names this path, but not its method. It was not called.
spans: It may hold slashes.
no-answer: No answer was seen.
schema-about: The part of the schema that the site's operations show. No field is marked non-null, and a type that no answer names is named after its field.
schema-lacks: "The text of these operations was not seen: %s."
schema-rejects: "These operations do not validate against it: %s."
