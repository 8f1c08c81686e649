not-found: Page not found
not-built: This page is not built yet
go-home: Go to the home page
sending: Sending…
sent: Thank you. Your message has been sent.
refused: Something is missing or not right. Please check what you entered.
failed: Your message could not be sent. Please try again.
loading: Loading…
empty: Nothing here yet.
more: Show more
search: Search
new-record: New record
save: Save
delete: Delete
really-delete: Delete this record?
log-in: Log in
log-out: Log out
email: E-mail
password: Password
wrong-login: The e-mail address or the password is wrong.
