package classify

import _ "embed"

// Each list says at its top what it holds.
var (
	//go:embed lists/extensions.txt
	extensionList string
	//go:embed lists/raw-photos.txt
	rawPhotoList string
	//go:embed lists/kind-folders.txt
	kindFolderList string
	//go:embed lists/screenshots.txt
	screenshotList string
	//go:embed lists/leftovers.txt
	leftoverList string
	//go:embed lists/bins.txt
	transientList string
	//go:embed lists/bundles.txt
	bundleList string
	//go:embed lists/sealed.txt
	sealedList string
	//go:embed lists/projects.txt
	projectList string
	//go:embed lists/sidecars.txt
	sidecarList string
	//go:embed lists/page-folders.txt
	pageFolderList string
	//go:embed lists/programs.txt
	programList string
	//go:embed lists/sites.txt
	siteList string
	//go:embed lists/machines.txt
	machineList string
)
