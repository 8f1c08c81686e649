# The names of features, by their keys. Most are those of internal/analyze/infer/subject/subjects.txt.
search: Search
login: Log in
sign-up: Create an account
password-reset: Reset a password
account: Manage an account
contact: Contact the owner
cart: Put things in a cart
checkout: Check out
catalogue: Browse products
booking: Make a booking
pricing: Compare prices
news: Read news and articles
docs: Read the documentation
help: Find help
download: Download
careers: See open jobs
about: Learn about the owner
newsletter: Subscribe to a newsletter
comments: Post a comment
apply: Apply for a job
logout: Log out
services: See what is offered
menu: See the menu
works: See past work
gallery: See a gallery
events: See events
schedule: See the schedule
team: Meet the team
reviews: Read reviews
access: Find the way there
languages: Choose a language
call: Call by phone
chart: View charts
dark-theme: Dark theme
feed: Follow a feed
live-updates: See changes as they happen
