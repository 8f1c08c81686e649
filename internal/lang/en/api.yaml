endpoint: The API has %s.
why-called: A page called it, and it answered.
why-attempted: A page tried to call it, and no answer came.
why-named: A script names it. It was not called.
why-named-in-part: A script names it, but not its method or not the start of its address. It was not called.
named-in-scripts: Endpoints that scripts name
unread: "These scripts are too large or do not parse, so what they name is missing: %s."
