stored-render: record of the render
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
stored-headers: status and headers
stored-bytes: Stored bytes
line: line %d of
value: Value
cut: "The value goes on. To read all of it, run:"
left: "%s more records are only in blueprint.json."
masked: A word in brackets, such as [token] or [email], is masked here. The stored file has what stood there.
