# The kinds of navigation in site-recon's map.
sidebar: Sidebar
tabs: Tabs
breadcrumb: Breadcrumb
header: Header
navigation: Navigation
footer: Footer
pagination: Pagination
