called: A page called it, and it answered.
attempted: A page tried to call it, and no answer came.
named: A script names it. It was not called.
