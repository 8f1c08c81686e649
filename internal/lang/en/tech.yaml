both: "%s and %s"
why-shown: Shown by %s.
why-implied: Not seen itself; %s is built on it.
why-hinted: Only hinted at, by %s.
uses: The site uses %s.
technologies: Technologies
none: No signal matches a known technology.
by-global: the global %s
by-generator: the generator tag
by-header: the header %s
by-banner: a licence banner
by-script: a script's code
by-stylesheet: a stylesheet's rules
by-request: a request to %s
by-address: the address of %s
by-markup: "%s in the markup"
by-storage-key: the storage key %s
by-note: a note in the page
by-cookie: the cookie %s
