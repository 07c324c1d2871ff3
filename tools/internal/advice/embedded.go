package advice

import _ "embed"

// Each list says at its top what it holds.
var (
	//go:embed lists/junk.txt
	junkList string
	//go:embed lists/copy-marks.txt
	copyMarkList string
	//go:embed lists/backups.txt
	backupList string
	//go:embed lists/installers.txt
	installerList string
	//go:embed lists/disks.txt
	diskList string
)
