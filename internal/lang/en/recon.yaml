# The labels that the recon format fixes in Japanese, whatever the reader's language.
required: Login required
method: Login method
login_url: Login URL
after_login: Page after the login
present: "yes"
absent: none
authentication_columns: Item|Value
navigation_columns: Structure|Description
undiscovered: Undiscovered Routes
