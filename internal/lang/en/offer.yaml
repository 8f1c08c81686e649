# The names of features, by their keys in internal/analyze/infer/features.txt.
search: Search
login: Log in
sign-up: Create an account
password-reset: Reset a password
account: Manage an account
contact: Contact the owner
cart: Shopping cart
checkout: Check out
catalogue: Browse products
booking: Make a booking
pricing: Compare prices
news: Read news and articles
docs: Read the documentation
help: Find help
download: Download
careers: Apply for a job
about: Learn about the owner
newsletter: Subscribe to a newsletter
paging: Page through in order
comments: Post a comment
