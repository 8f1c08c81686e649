package cachedir

import "os"

// isPrivate holds, since Windows gives each user a temporary folder of their own.
func isPrivate(os.FileInfo) bool { return true }
