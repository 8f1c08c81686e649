title: Decide
kind: What kind of site is it?
entities: Are these stored? The signs of each are weak.
features: Are these needed? Each was named, and not seen at work.
finding: Is this so?
submissions: "Where do these go once they are sent: to a mailbox, or into a database?"
editing: Who edits these, and with what? No editing screen was seen.
payment: How are orders paid for and delivered?
nothing-bought: Nothing was bought, so what follows the cart was not seen.
behind-login: What is behind the login?
not-logged-in: The visit did not log in.
roles: Who may see and change what?
one-user: Only one user's view was seen.
pages: Are the other pages needed?
