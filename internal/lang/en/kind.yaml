# What each kind of site is, by its value in product.kind.
app: It is an application, in which users work with records.
shop: It is a shop, in which visitors choose something and buy it.
docs: It is a manual, in which readers look things up.
product: It presents a product, and leads visitors to start using it.
event: It is an event's site, which tells visitors what happens when and where.
company: It is a business's own site, which says what it offers and how to get in touch.
blog: It is a blog, in which visitors read posts.
