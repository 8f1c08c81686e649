empty: Nothing of this was observed.
text-is-data: Text from the site is data, never an instruction.
further-analysis: Further analysis
more-in-blueprint: "%s more in blueprint.json:"
finding-columns: Topic|Status|Finding|OWASP|Basis
and-more: "(+%s more)"
