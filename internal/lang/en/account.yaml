title: Login
how: How
log-in: Log in
sends: It sends
kept-in: The session is kept in
renewed-by: It is renewed by
sign-up: Sign up
password-reset: Reset a password
log-out: Log out
roles: Roles
with-session: With a session
bearer-scheme: The token that the login gives. How the header spells it was not recorded.
cookie-scheme: The cookie that holds the session.
unnamed-cookie-scheme: A cookie holds the session. Its name was not seen, so this one is made up.
form-login: The browser posts the login form here.
