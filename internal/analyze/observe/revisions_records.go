package observe

// The revisions of the methods that find records.
func init() {
	Revisions["declared-tables"], Revisions["page-actions"], Revisions["repeated-items"] = 1, 1, 1
}
