package sandbox

import "os"

const forbiddenInNames = "\x00\\:"

const readFlags = os.O_RDONLY

// systemFolders lists those that are the system's with all inside them, and those that only hold people's folders.
func systemFolders() (whole, top []string) {
	for _, variable := range []string{"SystemRoot", "ProgramFiles", "ProgramFiles(x86)", "ProgramData"} {
		if folder := os.Getenv(variable); folder != "" {
			whole = append(whole, folder)
		}
	}
	return whole, []string{os.Getenv("SystemDrive") + `\Users`}
}
