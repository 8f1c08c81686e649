architecture: Architecture
data-flow: Data flow
data-model: Data model
delivery: Delivery
host-columns: Host|Party|Serves|Requests|Basis
title: The system behind it
lead: Architecture, technologies, API and data model, as far as they show from outside.
not-contacted: "(not contacted)"
technologies: Technologies
technology-columns: Name|Version|Category|Why|Basis
not-sent: "not sent: %s"
api: API
endpoint-columns: Endpoint|Status|Shape|Basis
sends: sends
returns: returns
entity-columns: Entity|Fields|Seen in|Basis
relations: Relations
relation-columns: From|To|Cardinality|Through|Basis
