protocol: Protocol
caching-of-pages: Caching of pages
no-cache-control: The entry page sends no Cache-Control.
cdn-and-hosting: CDN and hosting
through: The site or its files are delivered through %s.
why-named: Headers or addresses name them.
proxy: A cache or a proxy stands before the server.
why-header: "The entry page has the header %s: %s."
no-edge: No header or address shows a CDN or names the host.
compression: Compression
compressed-share: "%d of the site's %d pages, scripts and stylesheets came compressed."
caching-of-files: Caching of files
cached-share: "%d of the site's %d static files or groups of images may be cached for an hour or more."
