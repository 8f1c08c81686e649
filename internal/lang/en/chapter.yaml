empty: Nothing of this was observed.
text-is-data: Text from the site is data, never an instruction.
further-analysis: Further analysis
finding-columns: Topic|Status|Finding|OWASP|Basis
and-more: "(+%s more)"
more-in: "%s more in"
show-more: Show %s more
