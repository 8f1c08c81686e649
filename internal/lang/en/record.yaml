stored-response: stored response
stored-render: stored render
close: Close
source: Source
stored-as: Stored as
method: Method
captured: Captured
status: Status
tried: Tried
budget: Budget
added-by: Added by
facts-behind-it: Facts behind it
more-in-blueprint: "%d more in blueprint.json"
